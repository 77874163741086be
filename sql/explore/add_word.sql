-- One word of the index.
INSERT INTO indexed_words (layer, word, id, count, documents, first_occurrence, first_document)
VALUES (?, ?, ?, ?, ?, ?, ?)
