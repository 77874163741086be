-- Count each term in each document. CROSS JOIN fixes the order of the loops, so that all the
-- writes for one document land on the same page.
INSERT INTO block.cells (document_id, term_id, count)
SELECT d.document_id, t.term_id, t.weight
FROM block.listed d
CROSS JOIN sentences s ON s.id BETWEEN d.first_sentence AND d.last_sentence
CROSS JOIN json_each(s.words) word
CROSS JOIN form_terms t ON t.form_id = word.value AND t.lexicon_id = :lexicon
WHERE t.weight > 0
ON CONFLICT DO UPDATE SET count = count + excluded.count
