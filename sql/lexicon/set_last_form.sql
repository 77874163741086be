-- Forms only ever get added, so one number says which of them a lexicon covers.
UPDATE lexicons SET last_form_id = :form WHERE id = :lexicon
