-- Each row's Euclidean length, which term_frequencies then divides by (the thesis's 3.3.4).
UPDATE matrix_documents
SET norm = sqrt(squares.total)
FROM (
    SELECT f.document_id, total(f.tf * t.idf * f.tf * t.idf) AS total
    FROM term_frequencies f
    CROSS JOIN matrix_terms t ON t.matrix_id = f.matrix_id AND t.term_id = f.term_id
    WHERE f.matrix_id = :matrix AND t.selected
    GROUP BY f.document_id
) AS squares
WHERE matrix_id = :matrix AND matrix_documents.document_id = squares.document_id AND squares.total > 0
