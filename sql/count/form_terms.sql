-- The terms of the forms in a rising JSON array, as three lists in that order.
-- quote() writes a weight with all its digits.
SELECT group_concat(t.form_id), group_concat(t.term_id), group_concat(iif(t.weight = 1, 1, quote(t.weight)))
FROM json_each(:forms) form
CROSS JOIN form_terms t ON t.form_id = form.value AND t.lexicon_id = :lexicon
WHERE t.weight > 0
