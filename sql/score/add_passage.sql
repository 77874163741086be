-- A window of sentences.
INSERT INTO passages (first_sentence, last_sentence) VALUES (?, ?)
