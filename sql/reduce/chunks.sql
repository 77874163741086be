-- The pieces of an array, in order.
SELECT type, shape, bytes
FROM arrays
WHERE owner = :owner AND owner_id = :id AND name = :name
ORDER BY chunk
