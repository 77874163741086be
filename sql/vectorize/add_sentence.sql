-- Counting needs only a sentence's words.
INSERT INTO sentences (id, paragraph_id, text, words) VALUES (?, 0, '', CAST(? AS TEXT))
