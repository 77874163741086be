-- A piece of an array.
INSERT INTO arrays (owner, owner_id, name, chunk, type, shape, bytes)
VALUES (:owner, :id, :name, :chunk, :type, :shape, :bytes)
