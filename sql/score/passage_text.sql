-- The sentences of the passages in a JSON array, with one more on either side in the same article.
SELECT j.key AS place, a.title, a.language, substr(n.text, 1, :longest) AS text
FROM json_each(:passages) j
CROSS JOIN passages w ON w.first_sentence = j.value
CROSS JOIN sentences f ON f.id = w.first_sentence
CROSS JOIN paragraphs p ON p.id = f.paragraph_id
CROSS JOIN sections s ON s.id = p.section_id
CROSS JOIN articles a ON a.id = s.article_id
CROSS JOIN sentences n ON n.id BETWEEN max(w.first_sentence - 1, a.first_sentence)
                                   AND min(w.last_sentence + 1, a.last_sentence)
ORDER BY j.key, n.id
