-- Change how the model is made.
UPDATE ngram_recipe SET length = :length, prune = :prune, imported = :imported
