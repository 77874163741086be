-- A source by its name.
SELECT id FROM sources WHERE name = :name
