-- Each row's Euclidean length, which then joins its divisor (the thesis's 3.3.4).
UPDATE matrix_documents
SET norm = sqrt(squares.total) / squares.divisor
FROM (
    SELECT f.document_id, f.divisor, total(pow(f.numerator * t.idf, 2)) AS total
    FROM term_frequencies f
    CROSS JOIN matrix_terms t ON t.matrix_id = :matrix AND t.term_id = f.term_id
    WHERE f.matrix_id = :matrix AND t.selected
    GROUP BY f.document_id
) AS squares
WHERE matrix_id = :matrix AND matrix_documents.document_id = squares.document_id AND squares.total > 0
