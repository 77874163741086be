-- How many terms have each total count, before denoising. It is Zipf's curve in few rows.
SELECT total, count(*)
FROM counted_terms
WHERE counting_id = :counting AND total > 0
GROUP BY total
ORDER BY total DESC
