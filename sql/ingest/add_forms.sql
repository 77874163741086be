-- New forms from a JSON array, numbered from :first.
INSERT INTO forms (id, language, text)
SELECT :first + key, :language, value FROM json_each(:texts)
