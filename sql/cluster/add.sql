-- A clustering, before its clusters and members.
INSERT INTO clusterings (name, level, matrix, matrix_id, reduction, reduction_id, recipe, report)
VALUES (:name, :level, :matrix, :matrix_id, :reduction, :reduction_id, :recipe, :report)
RETURNING id
