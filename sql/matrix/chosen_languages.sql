-- The languages of some articles (a JSON array of ids), the commonest first.
SELECT language
FROM articles
WHERE id IN (SELECT value FROM json_each(:articles))
GROUP BY language
ORDER BY sum(word_count) DESC, language
