-- Before the model is made again.
DELETE FROM ngram_blocks
