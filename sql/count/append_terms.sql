-- Add a finished block to each term's figures.
INSERT INTO counted_terms (counting_id, term_id, documents, total, first_document, last_document)
SELECT :counting, term_id, documents, total, first_document, last_document
FROM block.term_sums
WHERE true
ON CONFLICT DO UPDATE
SET documents = documents + excluded.documents,
    total = total + excluded.total,
    last_document = excluded.last_document
