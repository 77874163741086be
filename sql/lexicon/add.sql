-- A lexicon that covers no form yet.
INSERT INTO lexicons (filters, files, versions) VALUES (:filters, :files, :versions) RETURNING id
