-- A range of rows. Terms that one document has equally often have one term frequency, so it is
-- read once for them all. Terms without a column are among them.
WITH cells AS NOT MATERIALIZED (
    SELECT document_id, term_id, count
    FROM counts
    WHERE counting_id = (SELECT counting_id FROM matrices WHERE id = :matrix)
      AND document_id BETWEEN :first AND :last
),
runs AS MATERIALIZED (
    -- Most counts are 1, and these need no sorting.
    SELECT document_id, term_id, count(*) AS size, group_concat(term_id) AS terms
    FROM cells WHERE count = 1 GROUP BY document_id
    UNION ALL
    SELECT document_id, term_id, count(*), group_concat(term_id)
    FROM cells WHERE count <> 1 GROUP BY document_id, count
)
SELECT r.document_id, f.tf, r.size, r.terms
FROM runs r
CROSS JOIN term_frequencies f
    ON f.matrix_id = :matrix AND f.document_id = r.document_id AND f.term_id = r.term_id
WHERE f.tf IS NOT NULL
ORDER BY r.document_id
