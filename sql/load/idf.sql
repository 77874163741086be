-- The idf for each document frequency.
SELECT DISTINCT documents, idf FROM matrix_terms WHERE matrix_id = :matrix ORDER BY documents
