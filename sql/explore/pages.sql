-- Some pages of an array, listed in rising order.
SELECT p.first, p.width, p.numbers
FROM json_each(:pages) j CROSS JOIN index_pages p ON p.array = :array AND p.page = j.value
