-- How many entries an array has.
SELECT place + length(keys) / 8
FROM ngram_blocks
WHERE unit = :unit AND kind = :kind AND length = :length
ORDER BY first_key DESC
LIMIT 1
