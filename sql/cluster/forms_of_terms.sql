-- Every written form that gives one of some terms, the earliest in the corpus first.
SELECT f.id, f.text, t.term
FROM form_terms m
CROSS JOIN forms f ON f.id = m.form_id
CROSS JOIN terms t ON t.id = m.term_id
WHERE m.lexicon_id = :lexicon
  AND m.term_id IN (SELECT id FROM terms WHERE term IN (SELECT value FROM json_each(:terms)))
ORDER BY m.form_id
