-- Forget which lemma each spelling has.
DELETE FROM indexed_spellings
