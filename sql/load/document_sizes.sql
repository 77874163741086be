-- How many terms each row has, in order.
SELECT group_concat(terms) FROM matrix_documents WHERE matrix_id = :matrix
