-- A piece of a sorted array.
INSERT INTO ngram_blocks (unit, kind, length, first_key, place, keys, weights)
VALUES (?, ?, ?, ?, ?, ?, ?)
