-- What an interrupted run left.
DELETE FROM postings WHERE matrix_id = :matrix
