-- The commonest columns of a matrix. Only these few are looked up by name.
SELECT t.term, k.total, k.documents
FROM (
    SELECT term_id, total, documents FROM matrix_terms
    WHERE matrix_id = :matrix AND selected
    ORDER BY total DESC, term_id LIMIT :limit
) k
CROSS JOIN terms t ON t.id = k.term_id
ORDER BY k.total DESC, t.term
