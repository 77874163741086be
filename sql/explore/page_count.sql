-- How many pages an array has.
SELECT ifnull(max(page) + 1, 0) FROM index_pages WHERE array = :array
