-- A matrix's filters with the files that they read, which may no longer be on the disk.
INSERT INTO subcorpus.lexicons (filters, versions, files)
SELECT filters, versions, files FROM main.lexicons WHERE id = :lexicon
RETURNING id
