-- Matrices, in three layers. Recipes that agree in a layer share its rows.
--   a lexicon  maps each form to its terms, by one chain of filters;
--   a counting holds the raw counts of one lexicon's terms, at one level;
--   a matrix   says which terms and documents of a counting stay, and how they are weighted.

CREATE TABLE terms (
    id   INTEGER PRIMARY KEY,
    term TEXT NOT NULL UNIQUE  -- the words of an n-gram are joined by spaces
);

CREATE TABLE lexicons (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    filters      TEXT NOT NULL,  -- JSON; [] means each language's default chain
    versions     TEXT NOT NULL,  -- JSON: the dictionaries that the filters used
    last_form_id INTEGER NOT NULL DEFAULT 0,
    files        TEXT NOT NULL   -- JSON: the text of each file that a filter reads
);

CREATE TABLE form_terms (
    form_id    INTEGER NOT NULL REFERENCES forms (id),
    lexicon_id INTEGER NOT NULL REFERENCES lexicons (id),
    position   INTEGER NOT NULL,  -- a form gives no term, one or several
    term_id    INTEGER NOT NULL REFERENCES terms (id),
    weight     NUMERIC NOT NULL,  -- what one use adds to the count
    PRIMARY KEY (form_id, lexicon_id, position)
) WITHOUT ROWID;

CREATE TABLE countings (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    lexicon_id INTEGER NOT NULL REFERENCES lexicons (id),
    recipe     TEXT NOT NULL  -- JSON: level, n-grams, position weight, which articles
);

CREATE TABLE counts (
    counting_id INTEGER NOT NULL REFERENCES countings (id),
    document_id INTEGER NOT NULL,
    term_id     INTEGER NOT NULL REFERENCES terms (id),
    count       NUMERIC NOT NULL,
    PRIMARY KEY (counting_id, document_id, term_id)
) WITHOUT ROWID;

CREATE TABLE counted_documents (
    counting_id INTEGER NOT NULL REFERENCES countings (id),
    document_id INTEGER NOT NULL,
    article_id  INTEGER NOT NULL,
    length      NUMERIC NOT NULL,  -- the sum of its counts
    terms       INTEGER NOT NULL,
    PRIMARY KEY (counting_id, document_id)
) WITHOUT ROWID;

CREATE TABLE counted_terms (
    counting_id    INTEGER NOT NULL REFERENCES countings (id),
    term_id        INTEGER NOT NULL REFERENCES terms (id),
    documents      INTEGER NOT NULL,
    total          NUMERIC NOT NULL,
    first_document INTEGER NOT NULL,  -- no document outside this range has the term
    last_document  INTEGER NOT NULL,
    PRIMARY KEY (counting_id, term_id)
) WITHOUT ROWID;

CREATE TABLE matrices (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,  -- a rebuilt matrix gets a new id
    name           TEXT NOT NULL UNIQUE,
    level          TEXT NOT NULL,
    recipe         TEXT NOT NULL,  -- JSON: the options that it was built with
    counting_id    INTEGER NOT NULL REFERENCES countings (id),
    text_version   INTEGER NOT NULL,
    tf             TEXT NOT NULL,  -- the formula in term_frequencies, and its constants
    threshold      REAL NOT NULL,
    k1             REAL NOT NULL,
    b              REAL NOT NULL,
    average_length REAL NOT NULL DEFAULT 0,
    documents      INTEGER NOT NULL DEFAULT 0,
    terms          INTEGER NOT NULL DEFAULT 0,
    nonzeros       INTEGER NOT NULL DEFAULT 0,
    report         TEXT NOT NULL DEFAULT '{}'  -- JSON: what denoising and selection dropped
);

-- The terms that denoising kept, recounted.
CREATE TABLE matrix_terms (
    matrix_id      INTEGER NOT NULL REFERENCES matrices (id),
    term_id        INTEGER NOT NULL REFERENCES terms (id),
    documents      INTEGER NOT NULL,
    total          NUMERIC NOT NULL,
    first_document INTEGER NOT NULL,
    last_document  INTEGER NOT NULL,
    selected       INTEGER NOT NULL DEFAULT 1,  -- 0: no column, though it counts toward lengths
    idf            REAL NOT NULL DEFAULT 1,
    PRIMARY KEY (matrix_id, term_id)
) WITHOUT ROWID;

-- The documents that denoising kept, measured after it and before selection.
CREATE TABLE matrix_documents (
    matrix_id   INTEGER NOT NULL REFERENCES matrices (id),
    document_id INTEGER NOT NULL,
    length      NUMERIC NOT NULL,
    terms       INTEGER NOT NULL,
    peak        NUMERIC,                  -- its greatest count, where the weighting needs that
    norm        REAL NOT NULL DEFAULT 1,  -- its vector's length, where that is scaled to 1
    PRIMARY KEY (matrix_id, document_id)
) WITHOUT ROWID;

CREATE TRIGGER matrix_deleted AFTER DELETE ON matrices
BEGIN
    DELETE FROM matrix_terms WHERE matrix_id = old.id;
    DELETE FROM matrix_documents WHERE matrix_id = old.id;
END;

CREATE TRIGGER counting_deleted AFTER DELETE ON countings
BEGIN
    DELETE FROM counts WHERE counting_id = old.id;
    DELETE FROM counted_terms WHERE counting_id = old.id;
    DELETE FROM counted_documents WHERE counting_id = old.id;
END;

CREATE TRIGGER lexicon_deleted AFTER DELETE ON lexicons
BEGIN
    DELETE FROM form_terms WHERE lexicon_id = old.id;
END;

-- A cell is numerator / divisor * idf. These two views hold the formulas for the first two, which
-- make the term frequency; matrix_terms holds the third.

CREATE VIEW matrix_rows AS
SELECT m.name AS matrix, m.id AS matrix_id, d.document_id, d.length, d.terms, d.peak,
    m.counting_id, m.tf, m.threshold, m.k1, m.b, m.average_length,
    d.norm * CASE m.tf
        WHEN 'relative'  THEN d.length  -- the paper's equation 1
        WHEN 'distinct'  THEN d.terms
        WHEN 'max'       THEN d.peak
        WHEN 'augmented' THEN d.peak
        ELSE 1
    END AS divisor
FROM matrices m
JOIN matrix_documents d ON d.matrix_id = m.id;

CREATE VIEW term_frequencies AS
SELECT d.matrix, d.matrix_id, d.document_id, c.term_id, c.count, d.divisor,
    CASE d.tf
        -- Weighted counts under 1 stay as they are: their logarithm would be negative.
        WHEN 'log'       THEN iif(c.count > 1, 1 + ln(c.count), c.count)
        WHEN 'presence'  THEN c.count >= d.threshold
        WHEN 'augmented' THEN 0.5 * (d.peak + c.count)
        WHEN 'bm25'      THEN c.count * (d.k1 + 1)
                              / (c.count + d.k1 * (1 - d.b + d.b * d.length / d.average_length))
        ELSE c.count
    END AS numerator
FROM matrix_rows d
JOIN counts c ON c.counting_id = d.counting_id AND c.document_id = d.document_id;

-- The columns of every matrix.
CREATE VIEW matrix_columns AS
SELECT m.name AS matrix, t.term, k.matrix_id, k.term_id, k.documents, k.total, k.idf
FROM matrices m
JOIN matrix_terms k ON k.matrix_id = m.id
JOIN terms t ON t.id = k.term_id
WHERE k.selected;

-- The paper's four tables.

CREATE VIEW document_term_matrix_normalized AS
SELECT f.matrix, f.document_id, t.term, f.numerator / f.divisor * k.idf AS frequency, f.count
FROM term_frequencies f
JOIN matrix_terms k ON k.matrix_id = f.matrix_id AND k.term_id = f.term_id
JOIN terms t ON t.id = k.term_id
WHERE k.selected
  -- Always true. It narrows the search for one term to the documents that may have it.
  AND f.document_id BETWEEN k.first_document AND k.last_document;

CREATE VIEW document_term_matrix AS
SELECT matrix, document_id, term, count FROM document_term_matrix_normalized;

CREATE VIEW document_count_with_term AS
SELECT matrix, term, documents AS count, total, idf FROM matrix_columns;

CREATE VIEW term_count_in_document AS
SELECT m.name AS matrix, d.document_id, d.length AS count, d.terms
FROM matrices m JOIN matrix_documents d ON d.matrix_id = m.id;

-- Without statistics SQLite takes one matrix to be about ten rows, and may then try every term
-- with every document. These give it the proportions of a typical corpus, and cost no ANALYZE.
ANALYZE sqlite_schema;
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
    ('matrices',          'sqlite_autoindex_matrices_1', '2 1'),
    ('terms',             'sqlite_autoindex_terms_1',    '1000000 1'),
    ('counts',            'counts',                      '20000000 10000000 100 1'),
    ('counted_documents', 'counted_documents',           '200000 100000 1'),
    ('counted_terms',     'counted_terms',               '2000000 1000000 1'),
    ('matrix_documents',  'matrix_documents',            '200000 100000 1'),
    ('matrix_terms',      'matrix_terms',                '1000000 500000 1');
ANALYZE sqlite_schema;
