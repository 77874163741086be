-- Rises with every article added or removed.
SELECT version FROM text_state
