-- Every matrix's name.
SELECT name FROM matrices ORDER BY name
