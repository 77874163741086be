-- The language of most articles.
SELECT language FROM articles GROUP BY language ORDER BY count(*) DESC, language LIMIT 1
