-- A page that was left out. If it is recorded so already, nothing is written.
INSERT INTO skipped_pages (title, reason, detail, source_id, key, revision)
VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT DO UPDATE
SET (title, reason, detail, revision) = (excluded.title, excluded.reason, excluded.detail, excluded.revision)
WHERE (reason, revision) <> (excluded.reason, excluded.revision)
