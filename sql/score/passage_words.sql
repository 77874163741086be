-- The passages of the words in a JSON array.
SELECT w.rarity, w.passages FROM json_each(:words) j CROSS JOIN passage_words w ON w.word = j.value
