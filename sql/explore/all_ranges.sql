-- Every article as a range of sentences.
SELECT group_concat(id), group_concat(first_sentence), group_concat(last_sentence)
FROM articles NOT INDEXED
