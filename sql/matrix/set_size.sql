-- The figures of a denoised matrix.
UPDATE matrices
SET (documents, average_length) =
        (SELECT count(*), avg(length) FROM matrix_documents WHERE matrix_id = :matrix),
    (terms, nonzeros) =
        (SELECT count(*), sum(documents) FROM matrix_terms WHERE matrix_id = :matrix AND selected),
    report = :report
WHERE id = :matrix
