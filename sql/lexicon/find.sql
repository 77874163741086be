-- The lexicons of one chain of filters. They differ in the dictionaries that made them.
SELECT id, versions, last_form_id FROM lexicons WHERE filters = :filters AND files = :files
