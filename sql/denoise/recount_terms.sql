-- Step 3: take the dropped documents out of each term's figures.
UPDATE matrix_terms
SET documents = matrix_terms.documents - dropped.documents,
    total = matrix_terms.total - dropped.total
FROM (
    SELECT c.term_id, count(*) AS documents, sum(c.count) AS total
    FROM matrices m
    CROSS JOIN counted_documents d ON d.counting_id = m.counting_id
    CROSS JOIN counts c ON c.counting_id = d.counting_id AND c.document_id = d.document_id
    WHERE m.id = :matrix AND NOT EXISTS (
        SELECT 1 FROM matrix_documents WHERE matrix_id = m.id AND document_id = d.document_id
    )
    GROUP BY c.term_id
) AS dropped
WHERE matrix_terms.matrix_id = :matrix AND matrix_terms.term_id = dropped.term_id
