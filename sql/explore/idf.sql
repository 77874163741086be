-- For each term id of a JSON array, its idf in a matrix; 0 where it has no column.
SELECT ifnull(k.idf * k.selected, 0)
FROM json_each(:terms) j
LEFT JOIN matrix_terms k ON k.matrix_id = :matrix AND k.term_id = j.value
