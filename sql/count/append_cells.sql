-- A finished block's counts.
INSERT INTO counts (counting_id, document_id, term_id, count)
SELECT :counting, document_id, term_id, count FROM block.cells
