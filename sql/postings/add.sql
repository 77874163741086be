-- One term's documents and weights.
INSERT INTO postings (matrix_id, term_id, documents, weights) VALUES (?, ?, ?, ?)
