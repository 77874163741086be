-- Every written form of one language.
SELECT text FROM forms WHERE language = :language
