-- Raw counts that no matrix is made from.
DELETE FROM countings WHERE id NOT IN (SELECT counting_id FROM matrices)
