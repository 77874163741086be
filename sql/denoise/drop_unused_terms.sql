-- Terms that only dropped documents had.
DELETE FROM matrix_terms WHERE matrix_id = :matrix AND documents = 0
