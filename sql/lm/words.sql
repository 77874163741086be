-- The vocabulary, by id.
SELECT word FROM ngram_words ORDER BY id
