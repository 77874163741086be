-- Make room for a newer revision. Triggers delete the article's parts.
DELETE FROM articles WHERE id = :id
