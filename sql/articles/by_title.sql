-- The articles with one title.
SELECT id FROM articles WHERE title = :title ORDER BY id
