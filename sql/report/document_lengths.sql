-- How many documents have each number of distinct terms: the paper's figure 2.
SELECT terms, count(*) FROM matrix_documents WHERE matrix_id = :matrix GROUP BY terms ORDER BY terms
