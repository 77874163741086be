-- Every category's name.
SELECT DISTINCT name FROM categories
