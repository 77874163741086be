-- One axis of a reduction.
INSERT INTO components (reduction_id, component, variance, terms, opposed) VALUES (?, ?, ?, ?, ?)
