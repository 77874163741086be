-- The passages that have a word.
INSERT INTO passage_words (word, rarity, passages) VALUES (?, ?, ?)
