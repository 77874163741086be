-- The first sentences of some documents of a matrix.
SELECT d.document_id, n.text, n.words
FROM (
    SELECT id AS document_id, first_sentence, last_sentence
    FROM articles WHERE :level = 'article' AND id IN (SELECT value FROM json_each(:ids))
    UNION ALL
    SELECT id, first_sentence, last_sentence
    FROM sections WHERE :level = 'section' AND id IN (SELECT value FROM json_each(:ids))
    UNION ALL
    SELECT id, first_sentence, last_sentence
    FROM paragraphs WHERE :level = 'paragraph' AND id IN (SELECT value FROM json_each(:ids))
    UNION ALL
    SELECT value, value, value FROM json_each(:ids) WHERE :level = 'sentence'
) AS d
CROSS JOIN sentences n
    ON n.id BETWEEN d.first_sentence AND min(d.last_sentence, d.first_sentence + :sentences - 1)
ORDER BY n.id
