-- The file's own definitions, in the order that they were made.
SELECT type, tbl_name, sql
FROM main.sqlite_schema
WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%'
ORDER BY rowid
