-- The chosen articles, into the attached new file. They keep their ids, as do their parts.
INSERT INTO subcorpus.articles
SELECT * FROM main.articles WHERE id IN (SELECT value FROM json_each(:ids))
