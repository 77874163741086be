-- Count n-grams, each made from a shorter one and the next term of the same sentence.
-- An n-gram weighs the product of its words' weights. Unordered, its words are sorted.
WITH RECURSIVE grams (document_id, sentence_id, place, words, term, weight) AS (
    SELECT document_id, sentence_id, place, 1, term, weight FROM temp.stream
    UNION ALL
    SELECT g.document_id, g.sentence_id, g.place, g.words + 1,
        g.term || ' ' || next.term, g.weight * next.weight
    FROM grams g
    JOIN temp.stream next ON next.place = g.place + g.words AND next.sentence_id = g.sentence_id
    WHERE g.words < :longest
)
INSERT INTO block.ngrams (term, document_id, count)
SELECT
    CASE WHEN :unordered THEN (
        SELECT group_concat(term, ' ')
        FROM (
            SELECT term FROM temp.stream
            WHERE place BETWEEN g.place AND g.place + g.words - 1
            ORDER BY term
        )
    ) ELSE g.term END,
    document_id,
    sum(weight)
FROM grams g
WHERE words >= :shortest AND weight > 0
GROUP BY 1, 2
