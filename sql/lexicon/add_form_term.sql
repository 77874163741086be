-- One term of one form.
INSERT INTO form_terms (form_id, lexicon_id, position, term_id, weight) VALUES (?, ?, ?, ?, ?)
