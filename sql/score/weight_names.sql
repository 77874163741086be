-- The names that tune has stored weights under.
SELECT name FROM ranking_weights ORDER BY name
