-- Each document's greatest count, among the terms that denoising kept.
UPDATE matrix_documents
SET peak = (
    SELECT max(c.count)
    FROM matrices m
    CROSS JOIN counts c ON c.counting_id = m.counting_id
    CROSS JOIN matrix_terms t ON t.matrix_id = m.id AND t.term_id = c.term_id
    WHERE m.id = :matrix AND c.document_id = matrix_documents.document_id
)
WHERE matrix_id = :matrix
