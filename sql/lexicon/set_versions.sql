-- A new language may bring a new dictionary.
UPDATE lexicons SET versions = :versions WHERE id = :lexicon
