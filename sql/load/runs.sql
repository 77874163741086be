-- A range of rows. Terms that one document has equally often have one term frequency, so it is
-- read once for them all. Terms without a column are among them.
SELECT run.document_id, f.tf, run.size, run.terms
FROM (
    SELECT document_id, term_id, count(*) AS size, group_concat(term_id) AS terms
    FROM counts
    WHERE counting_id = (SELECT counting_id FROM matrices WHERE id = :matrix)
      AND document_id BETWEEN :first AND :last
    GROUP BY document_id, count
) AS run
CROSS JOIN term_frequencies f
    ON f.matrix_id = :matrix AND f.document_id = run.document_id AND f.term_id = run.term_id
WHERE f.tf IS NOT NULL
