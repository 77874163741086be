-- Replace each n-gram by its id.
INSERT INTO block.cells (document_id, term_id, count)
SELECT g.document_id, t.id, g.count
FROM block.ngrams g CROSS JOIN terms t ON t.term = g.term
