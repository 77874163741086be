-- Count each term in each document: every use adds its weight.
INSERT INTO block.cells (document_id, term_id, count)
SELECT bag.document_id, term.value, bag.weight
FROM temp.bags bag CROSS JOIN json_each(bag.terms) term
WHERE true
ON CONFLICT DO UPDATE SET count = count + excluded.count
