-- The article's title for each of a matrix's documents in a JSON array.
SELECT d.document_id, a.title
FROM json_each(:documents) j
CROSS JOIN counted_documents d ON d.counting_id = :counting AND d.document_id = j.value
CROSS JOIN articles a ON a.id = d.article_id
