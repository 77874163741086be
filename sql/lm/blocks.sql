-- A whole array, in order.
SELECT place, keys, weights
FROM ngram_blocks
WHERE unit = :unit AND kind = :kind AND length = :length
ORDER BY first_key
