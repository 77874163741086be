-- Take removed documents (a JSON array) out of each term's figures.
UPDATE counted_terms
SET documents = counted_terms.documents - removed.documents,
    total = counted_terms.total - removed.total
FROM (
    SELECT c.term_id, count(*) AS documents, sum(c.count) AS total
    FROM json_each(:documents) d
    CROSS JOIN counts c ON c.counting_id = :counting AND c.document_id = d.value
    GROUP BY c.term_id
) AS removed
WHERE counted_terms.counting_id = :counting AND counted_terms.term_id = removed.term_id
