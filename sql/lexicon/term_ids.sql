-- The ids of the terms in a JSON array, in its order.
SELECT json_group_array(t.id) FROM json_each(:terms) j CROSS JOIN terms t ON t.term = j.value
