-- Raw counts that cover no article yet.
INSERT INTO countings (lexicon_id, recipe) VALUES (:lexicon, :recipe) RETURNING id
