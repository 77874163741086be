-- A reduction by its name.
SELECT * FROM reduction_states WHERE name = :name
