-- The matrices that `cluster` made for itself, once nothing is made from them.
SELECT name
FROM matrices
WHERE name GLOB :prefix || '*'
  AND name NOT IN (SELECT matrix FROM clusterings UNION ALL SELECT matrix FROM reductions)
