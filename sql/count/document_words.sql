-- The arrays of form ids of each listed document that has any, joined by commas.
SELECT d.document_id, CAST(group_concat(s.words) AS BLOB)
FROM block.listed d
CROSS JOIN sentences s ON s.id BETWEEN d.first_sentence AND d.last_sentence
WHERE s.words <> '[]'
GROUP BY d.document_id
