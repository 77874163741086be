-- The term frequency of each cell in a list of [document, term] pairs.
SELECT f.count, f.tf
FROM json_each(:cells) AS cell
CROSS JOIN term_frequencies f
    ON f.matrix_id = :matrix AND f.document_id = cell.value ->> 0 AND f.term_id = cell.value ->> 1
