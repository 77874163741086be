-- One category for each article that has any: of its own, the most widely used.
WITH uses AS MATERIALIZED (
    SELECT name, count(*) AS articles
    FROM categories
    WHERE :names IS NULL OR name IN (SELECT value FROM json_each(:names))
    GROUP BY name
)
SELECT article_id, name
FROM (
    SELECT c.article_id, c.name,
        row_number() OVER (PARTITION BY c.article_id ORDER BY u.articles DESC, c.name) AS place
    FROM uses u CROSS JOIN categories c ON c.name = u.name
)
WHERE place = 1
