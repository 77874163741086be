-- Register a wiki or a file.
INSERT OR IGNORE INTO sources (name) VALUES (:name)
