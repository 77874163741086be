-- A word of the model.
INSERT INTO ngram_words (id, word, key, frequency, class, membership) VALUES (?, ?, ?, ?, ?, ?)
