-- Forget one layer's words.
DELETE FROM indexed_words WHERE layer = :layer
