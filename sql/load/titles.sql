-- The title of each row's article, in order.
SELECT a.title
FROM matrices m
CROSS JOIN matrix_documents d ON d.matrix_id = m.id
CROSS JOIN counted_documents c ON c.counting_id = m.counting_id AND c.document_id = d.document_id
CROSS JOIN articles a ON a.id = c.article_id
WHERE m.id = :matrix
ORDER BY d.document_id
