-- The blocks where the keys of a JSON array would be, in order.
SELECT place, keys, weights
FROM ngram_blocks
WHERE rowid IN (
    SELECT (
        SELECT rowid
        FROM ngram_blocks
        WHERE unit = :unit AND kind = :kind AND length = :length AND first_key <= j.value
        ORDER BY first_key DESC
        LIMIT 1
    )
    FROM json_each(:keys) j
)
ORDER BY rowid
