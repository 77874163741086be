-- Each term's document frequency and total count within the block.
INSERT INTO block.term_sums (term_id, documents, total, first_document, last_document)
SELECT term_id, 1, count, document_id, document_id
FROM block.cells
ORDER BY document_id
ON CONFLICT DO UPDATE
SET documents = documents + 1, total = total + excluded.total, last_document = excluded.last_document
