-- The indexes and models that have been made.
SELECT name FROM main.prepared WHERE version <> '' ORDER BY name
