-- Which of the terms in a JSON array a matrix kept, with their stored idf.
SELECT j.key AS place, k.term_id, k.selected, k.idf
FROM json_each(:terms) j
CROSS JOIN terms t ON t.term = j.value
CROSS JOIN matrix_terms k ON k.matrix_id = :matrix AND k.term_id = t.id
