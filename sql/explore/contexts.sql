-- The sentences of a JSON array, in its order, each with its article and with up to :reach
-- sentences of its paragraph on either side.
SELECT
    a.id,
    a.title,
    (SELECT group_concat(text, ' ') || ' ' FROM sentences
     WHERE id >= max(p.first_sentence, n.id - :reach) AND id < n.id) AS earlier,
    n.text,
    (SELECT ' ' || group_concat(text, ' ') FROM sentences
     WHERE id > n.id AND id <= min(p.last_sentence, n.id + :reach)) AS later
FROM json_each(:sentences) j
CROSS JOIN sentences n ON n.id = j.value
CROSS JOIN paragraphs p ON p.id = n.paragraph_id
CROSS JOIN sections s ON s.id = p.section_id
CROSS JOIN articles a ON a.id = s.article_id
