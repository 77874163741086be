-- The terms of a JSON array that are new.
INSERT OR IGNORE INTO terms (term) SELECT value FROM json_each(:terms)
