-- A term of the new text that the real matrix has.
INSERT INTO matrix_terms
    (matrix_id, term_id, selected, idf, documents, total, first_document, last_document)
VALUES (?, ?, ?, ?, 0, 0, 0, 0)
