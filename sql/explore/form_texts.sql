-- The spellings of the forms in a JSON array, in its order.
SELECT json_group_array(f.text) FROM json_each(:ids) j CROSS JOIN forms f ON f.id = j.value
