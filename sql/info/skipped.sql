-- Pages left out, by reason: with the articles, the paper's figure 3.
SELECT reason, count(*) FROM skipped_pages GROUP BY reason ORDER BY 2 DESC, 1
