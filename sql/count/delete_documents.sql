-- The figures of removed documents (a JSON array).
DELETE FROM counted_documents
WHERE counting_id = :counting AND document_id IN (SELECT value FROM json_each(:documents))
