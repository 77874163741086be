-- One article's sentences in their places. A heading with no text of its own has a row too.
SELECT s.id AS section_id, s.heading, s.depth, p.id AS paragraph_id, n.id AS sentence_id, n.text
FROM sections s
LEFT JOIN paragraphs p ON p.section_id = s.id
LEFT JOIN sentences n ON n.paragraph_id = p.id
WHERE s.article_id = :article
ORDER BY s.id, p.id, n.id
