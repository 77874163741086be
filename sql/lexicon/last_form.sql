-- The newest form.
SELECT ifnull(max(id), 0) FROM forms
