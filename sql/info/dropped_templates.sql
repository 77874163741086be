-- The templates most often dropped from inside a sentence, each with an article to look at.
SELECT t.name, t.uses, t.articles, a.title
FROM (
    SELECT name, sum(count) AS uses, count(*) AS articles, min(article_id) AS example
    FROM dropped_templates
    GROUP BY name
) AS t
JOIN articles a ON a.id = t.example
ORDER BY t.uses DESC, t.name
LIMIT :limit
