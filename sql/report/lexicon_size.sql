-- How many terms a chain of filters makes of all the forms.
SELECT count(DISTINCT term_id) FROM form_terms WHERE lexicon_id = :lexicon
