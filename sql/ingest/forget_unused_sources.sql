-- Sources that were opened, but gave no page.
DELETE FROM sources
WHERE NOT EXISTS (SELECT 1 FROM articles WHERE source_id = sources.id)
  AND NOT EXISTS (SELECT 1 FROM skipped_pages WHERE source_id = sources.id)
