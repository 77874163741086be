-- How far a file has been read.
INSERT OR REPLACE INTO checkpoints (input, fingerprint, pages, articles, finished)
VALUES (?, ?, ?, ?, ?)
