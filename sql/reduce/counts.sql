-- A range of a matrix's rows as raw counts. Terms without a column are among them.
SELECT d.document_id, count(*), group_concat(c.term_id), group_concat(c.count)
FROM matrix_documents d
CROSS JOIN counts c ON c.counting_id = :counting AND c.document_id = d.document_id
WHERE d.matrix_id = :matrix AND d.document_id BETWEEN :first AND :last
GROUP BY d.document_id
