-- Articles in a range of ids may be garbled. No options have this digest, so they are read again.
UPDATE articles SET settings = 'doubted' WHERE id >= ? AND id < ?
