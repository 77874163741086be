-- The sentences of a JSON array, in its order, each after its article's id and title.
SELECT a.id, a.title, n.text
FROM json_each(:sentences) j
CROSS JOIN sentences n ON n.id = j.value
CROSS JOIN paragraphs p ON p.id = n.paragraph_id
CROSS JOIN sections s ON s.id = p.section_id
CROSS JOIN articles a ON a.id = s.article_id
