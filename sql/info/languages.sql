-- Articles by language.
SELECT language, count(*) FROM articles GROUP BY language ORDER BY 2 DESC, 1
