-- One sentence's words as written.
SELECT f.text
FROM sentences n, json_each(n.words) j CROSS JOIN forms f ON f.id = j.value
WHERE n.id = :sentence
