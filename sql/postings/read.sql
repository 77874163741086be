-- The postings of the terms in a JSON array.
SELECT p.term_id, p.documents, p.weights
FROM json_each(:terms) j
CROSS JOIN postings p ON p.matrix_id = :matrix AND p.term_id = j.value
