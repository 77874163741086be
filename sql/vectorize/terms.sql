-- The terms of the new text. Their ids are 1, 2, 3 and so on.
SELECT term FROM terms ORDER BY id
