-- The articles that raw counts cover.
SELECT DISTINCT article_id FROM counted_documents WHERE counting_id = :counting ORDER BY article_id
