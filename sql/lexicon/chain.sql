-- A lexicon's filters, and the files that they read.
SELECT filters, files FROM lexicons WHERE id = :lexicon
