-- How many documents have none of the chosen terms.
SELECT count(*)
FROM matrices m CROSS JOIN matrix_documents d ON d.matrix_id = m.id
WHERE m.id = :matrix AND NOT EXISTS (
    SELECT 1
    FROM counts c CROSS JOIN matrix_terms t ON t.matrix_id = m.id AND t.term_id = c.term_id
    WHERE c.counting_id = m.counting_id AND c.document_id = d.document_id AND t.selected
)
