-- For each [sentence, offset of a word] of a JSON array: the article, that word, and the
-- sentence between up to :reach others of its paragraph on either side.
SELECT
    a.id,
    a.title,
    (SELECT text FROM forms WHERE id = n.words ->> (j.value ->> 1)) AS word,
    (SELECT group_concat(text, ' ') || ' ' FROM sentences
     WHERE id >= max(p.first_sentence, n.id - :reach) AND id < n.id) AS earlier,
    n.text,
    (SELECT ' ' || group_concat(text, ' ') FROM sentences
     WHERE id > n.id AND id <= min(p.last_sentence, n.id + :reach)) AS later
FROM json_each(:places) j
CROSS JOIN sentences n ON n.id = j.value ->> 0
CROSS JOIN paragraphs p ON p.id = n.paragraph_id
CROSS JOIN sections s ON s.id = p.section_id
CROSS JOIN articles a ON a.id = s.article_id
