-- The writer has no use for it.
DELETE FROM block.stream
