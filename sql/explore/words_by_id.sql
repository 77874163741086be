-- The words with the ids in a JSON array, in its order.
SELECT w.word, w.id, w.count, w.documents, w.first_occurrence, w.first_document
FROM json_each(:ids) j
CROSS JOIN indexed_words w INDEXED BY indexed_words_by_id ON w.layer = :layer AND w.id = j.value
