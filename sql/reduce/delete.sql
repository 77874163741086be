-- A trigger deletes its components and arrays.
DELETE FROM reductions WHERE name = :name
