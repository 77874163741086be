-- Lexicons that nothing is counted with.
DELETE FROM lexicons WHERE id NOT IN (SELECT lexicon_id FROM countings)
