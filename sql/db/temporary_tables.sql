-- The tables that only this connection sees.
SELECT name FROM temp.sqlite_schema WHERE type = 'table'
