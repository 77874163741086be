-- What scoring keeps. Arrays are raw and little-endian.

-- A matrix by term. Made on first use.
CREATE TABLE postings (
    matrix_id INTEGER NOT NULL REFERENCES matrices,
    term_id   INTEGER NOT NULL REFERENCES terms,
    documents BLOB NOT NULL,  -- int32: document ids, rising
    weights   BLOB NOT NULL,  -- float64: each cell, divided by its row's Euclidean length
    UNIQUE (matrix_id, term_id)
);

CREATE TRIGGER matrix_postings_deleted AFTER DELETE ON matrices
BEGIN
    DELETE FROM postings WHERE matrix_id = old.id;
    DELETE FROM prepared WHERE name = 'term index of ' || old.name;
END;
