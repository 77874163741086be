-- The reductions that `cluster` made for itself, once no clustering runs on them.
DELETE FROM reductions
WHERE name GLOB :prefix || '*' AND matrix GLOB :prefix || '*'
  AND NOT EXISTS (SELECT 1 FROM clusterings WHERE reduction_id = reductions.id)
