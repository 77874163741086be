-- For each [source id, key, title] of a JSON array, in order: what is stored of that page, and
-- the key of the article that has that title.
WITH pages AS MATERIALIZED (
    SELECT key AS place, value ->> 0 AS source_id, value ->> 1 AS key, value ->> 2 AS title
    FROM json_each(:pages)
)
SELECT a.id AS article_id, a.settings, s.reason, ifnull(a.revision, s.revision) AS revision,
    (SELECT key FROM articles WHERE title = p.title AND source_id = p.source_id) AS title_holder
FROM pages p
LEFT JOIN articles a ON a.source_id = p.source_id AND a.key = p.key
LEFT JOIN skipped_pages s ON s.source_id = p.source_id AND s.key = p.key
ORDER BY p.place
