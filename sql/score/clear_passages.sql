-- Before they are made again.
DELETE FROM passages
