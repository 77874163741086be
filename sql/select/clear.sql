-- No term has a column until it is chosen.
UPDATE matrix_terms SET selected = 0 WHERE matrix_id = :matrix
