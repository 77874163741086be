-- What scoring keeps. Arrays are raw and little-endian.

-- A matrix by term. Made on first use.
CREATE TABLE postings (
    matrix_id INTEGER NOT NULL REFERENCES matrices (id),
    term_id   INTEGER NOT NULL REFERENCES terms (id),
    documents BLOB NOT NULL,  -- int32: document ids, rising
    weights   BLOB NOT NULL,  -- float64: each cell, divided by its row's Euclidean length
    UNIQUE (matrix_id, term_id)
);

CREATE TRIGGER matrix_postings_deleted AFTER DELETE ON matrices
BEGIN
    DELETE FROM postings WHERE matrix_id = old.id;
    DELETE FROM prepared WHERE name = 'term index of ' || old.name;
END;

-- One row: how the n-gram model is to be made.
CREATE TABLE ngram_recipe (
    length   INTEGER NOT NULL,  -- the order
    prune    INTEGER,           -- NULL: by the size of the text
    imported TEXT               -- an ARPA file's name and digest; NULL if counted from the text
);
INSERT INTO ngram_recipe VALUES (4, NULL, NULL);

CREATE TABLE ngram_words (
    id         INTEGER PRIMARY KEY,  -- 0 is <unk>, 1 is <s>, 2 is </s>
    word       TEXT NOT NULL,
    key        TEXT UNIQUE,    -- in lower case; NULL where a likelier word has the same
    frequency  REAL NOT NULL,  -- ln of its share of the text
    class      INTEGER NOT NULL,
    membership REAL NOT NULL   -- ln of its share of its class
);

-- The model is sorted arrays, cut into blocks so that a look-up reads little. A context is
-- numbered by its place in its array. A key is a context's number * 2^32 + a word's id:
--   in 'ngrams',   the word follows the context, and the value is its log10 probability;
--   in 'contexts', the word goes before the context, and the value is a log10 back-off weight.
CREATE TABLE ngram_blocks (
    unit      TEXT NOT NULL,     -- 'words', or 'classes' for a second model, of word classes
    kind      TEXT NOT NULL,
    length    INTEGER NOT NULL,  -- in words
    first_key INTEGER NOT NULL,
    place     INTEGER NOT NULL,  -- of the first key, in the whole array
    keys      BLOB NOT NULL,     -- int64
    weights   BLOB NOT NULL,     -- float32
    UNIQUE (unit, kind, length, first_key)
);

-- Windows of sentences within one article. Made on first use, with the next table.
CREATE TABLE passages (
    first_sentence INTEGER PRIMARY KEY,
    last_sentence  INTEGER NOT NULL
);

CREATE TABLE passage_words (
    word     TEXT NOT NULL UNIQUE,  -- as spoken
    rarity   REAL NOT NULL,         -- ln(1 + passages / passages with the word)
    passages BLOB NOT NULL          -- int32: their first sentences. The commonest words have no row
);

-- What tune learned, and from what.
CREATE TABLE ranking_weights (
    name    TEXT PRIMARY KEY,
    weights TEXT NOT NULL,  -- JSON: a weight for each feature
    gap     REAL,           -- the usual lead of the recogniser's first score; NULL without scores
    basis   TEXT NOT NULL,  -- JSON: the versions of the text, the matrix and the n-gram model
    report  TEXT NOT NULL   -- JSON: the cross-validation
);
