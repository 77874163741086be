-- A clustering by its name.
SELECT * FROM clustering_states WHERE name = :name
