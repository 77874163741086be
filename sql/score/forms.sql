-- Every written form.
SELECT id, language, text FROM forms ORDER BY id
