-- The raw counts that a recipe can share.
SELECT id FROM countings WHERE lexicon_id = :lexicon AND recipe = :recipe
