-- Before they are made again.
DELETE FROM passage_words
