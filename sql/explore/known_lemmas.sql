-- What a matrix's lexicon already says of a range of forms, as a JSON object by form id.
SELECT json_group_object(form_id, lemma)
FROM (
    SELECT f.form_id, group_concat(t.term, ' ') AS lemma
    FROM form_terms f CROSS JOIN terms t ON t.id = f.term_id
    WHERE f.form_id > :after AND f.form_id <= :after + :count AND f.lexicon_id = :lexicon
    GROUP BY f.form_id
)
