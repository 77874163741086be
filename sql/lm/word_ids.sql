-- Those words of a JSON array that the model knows.
SELECT w.key, w.id, w.frequency, w.class, w.membership
FROM json_each(:words) j
CROSS JOIN ngram_words w ON w.key = j.value
