-- The bytes of each table with its indexes.
SELECT s.tbl_name, sum(d.pgsize)
FROM dbstat('main', 1) d JOIN sqlite_schema s ON s.name = d.name
GROUP BY s.tbl_name
ORDER BY 2 DESC, 1
