-- The raw counts of some documents, as two lists for each, in the order given.
SELECT group_concat(c.term_id), group_concat(c.count)
FROM json_each(:ids) AS wanted
LEFT JOIN counts c ON c.counting_id = :counting AND c.document_id = wanted.value
GROUP BY wanted.key
ORDER BY wanted.key
