-- A trigger deletes its clusters, members and arrays.
DELETE FROM clusterings WHERE name = :name
