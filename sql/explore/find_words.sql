-- The words that each spelling of a JSON array stands for: itself, and its lemmas.
SELECT j.value AS spelling, w.id, w.count, w.documents, w.first_occurrence, w.first_document
FROM json_each(:spellings) j
CROSS JOIN indexed_words w ON w.layer = :layer AND w.word = j.value
UNION
SELECT j.value, w.id, w.count, w.documents, w.first_occurrence, w.first_document
FROM json_each(:spellings) j
CROSS JOIN indexed_spellings s ON s.spelling = j.value
CROSS JOIN indexed_words w ON w.layer = :layer AND w.word = s.lemma
WHERE :layer = 'lemma' AND s.language = ifnull(:language, s.language)
