-- The word index behind search, concordances and statistics. It is made on first use, once for
-- each layer: what counts as one word is a 'lemma', a 'form' in lower case, or an 'exact' form.

CREATE TABLE indexed_words (
    layer            TEXT NOT NULL,
    word             TEXT NOT NULL,
    id               INTEGER NOT NULL,  -- rises with the word's code points
    count            INTEGER NOT NULL,
    documents        INTEGER NOT NULL,
    first_occurrence INTEGER NOT NULL,  -- its place in the arrays of occurrences
    first_document   INTEGER NOT NULL,  -- its place in the arrays of postings
    PRIMARY KEY (layer, word)
) WITHOUT ROWID;
CREATE INDEX indexed_words_by_id ON indexed_words (layer, id);

-- The lemmas of each spelling that differs from them, so that a query needs no dictionary.
CREATE TABLE indexed_spellings (
    spelling TEXT NOT NULL,  -- in lower case
    language TEXT NOT NULL,
    lemma    TEXT NOT NULL,
    PRIMARY KEY (spelling, language, lemma)
) WITHOUT ROWID;

-- Long arrays of integers, cut into pages. corpusdb/explore/arrays.py lists them.
CREATE TABLE index_pages (
    array   TEXT NOT NULL,     -- the layer and the array's name
    page    INTEGER NOT NULL,
    first   INTEGER NOT NULL,  -- the page's first value
    width   INTEGER NOT NULL,  -- bytes per value: 1 or 2 unsigned, 4 or 8 signed
    numbers BLOB NOT NULL      -- little-endian
);
CREATE UNIQUE INDEX index_pages_in_order ON index_pages (array, page, first);
