-- Each row's Euclidean length, which then joins its divisor (the thesis's 3.3.4).
UPDATE matrix_documents
SET norm = ifnull((
    SELECT nullif(sqrt(total(pow(f.numerator * idf.score, 2))), 0) / f.divisor
    FROM term_frequencies f CROSS JOIN temp.term_scores idf ON idf.term_id = f.term_id
    WHERE f.matrix_id = :matrix AND f.document_id = matrix_documents.document_id
), 1)
WHERE matrix_id = :matrix
