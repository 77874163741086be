-- One article's categories.
SELECT name FROM categories WHERE article_id = :article ORDER BY name
