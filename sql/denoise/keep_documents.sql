-- Step 2: keep the documents that have enough words left, and measure what is left of them.
WITH
counting AS (SELECT counting_id AS id FROM matrices WHERE id = :matrix),
dropped AS MATERIALIZED (
    SELECT t.term_id, t.total, t.first_document, t.first_document = t.last_document AS in_one
    FROM counted_terms t
    WHERE t.counting_id = (SELECT id FROM counting)
      AND NOT EXISTS (SELECT 1 FROM matrix_terms WHERE matrix_id = :matrix AND term_id = t.term_id)
),
changes (document_id, length, terms) AS (
    SELECT document_id, length, terms
    FROM counted_documents
    WHERE counting_id = (SELECT id FROM counting)
    UNION ALL
    -- A term of one document says itself where it was. By default no other term is dropped,
    SELECT first_document, -total, -1 FROM dropped WHERE in_one
    UNION ALL
    -- so this pass over every cell is seldom made.
    SELECT c.document_id, -c.count, -1
    FROM (SELECT 1 FROM dropped WHERE NOT in_one LIMIT 1)
    CROSS JOIN counts c ON c.counting_id = (SELECT id FROM counting)
    WHERE +c.term_id IN (SELECT term_id FROM dropped WHERE NOT in_one)
)
INSERT INTO matrix_documents (matrix_id, document_id, length, terms)
SELECT :matrix, document_id, iif(sum(terms), sum(length), 0), sum(terms)
FROM changes
GROUP BY document_id
HAVING round(sum(length), 9) >= :min_words
