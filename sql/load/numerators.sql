-- The numerators of some cells, given as [document, term] pairs. The others are equal to these.
SELECT f.numerator
FROM json_each(:cells) AS cell
CROSS JOIN term_frequencies f
    ON f.matrix_id = :matrix AND f.document_id = cell.value ->> 0 AND f.term_id = cell.value ->> 1
