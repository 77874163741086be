-- A reduction, before its components and arrays.
INSERT INTO reductions (name, method, matrix, matrix_id, recipe, refresh, rows, dimensions)
VALUES (:name, :method, :matrix, :matrix_id, :recipe, :refresh, :rows, :dimensions)
RETURNING id
