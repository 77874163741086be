-- How a word is written.
SELECT text FROM forms WHERE id = :form
