-- The text. Ids are never reused, and rise in reading order.

CREATE TABLE sources (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE  -- the wiki, or the file
);

CREATE TABLE articles (
    id             INTEGER PRIMARY KEY,
    title          TEXT NOT NULL,
    language       TEXT NOT NULL,
    word_count     INTEGER NOT NULL,
    source_id      INTEGER NOT NULL REFERENCES sources (id),
    key            TEXT NOT NULL,  -- the page id, path or record id
    revision       NOT NULL,       -- a wiki's revision id, or a digest of the document
    settings       TEXT NOT NULL,  -- a digest of the options that it was read with
    first_sentence INTEGER NOT NULL,
    last_sentence  INTEGER NOT NULL,
    UNIQUE (source_id, key)
);
CREATE INDEX articles_by_title ON articles (title, source_id);
CREATE INDEX articles_by_language ON articles (language);

CREATE TABLE sections (
    id             INTEGER PRIMARY KEY,
    article_id     INTEGER NOT NULL REFERENCES articles (id),
    heading        TEXT,              -- NULL before the first heading
    depth          INTEGER NOT NULL,  -- 0 before the first heading; 2 for == x == and <h2>
    first_sentence INTEGER NOT NULL,
    last_sentence  INTEGER NOT NULL   -- less than first_sentence where there is only a heading
);
CREATE INDEX sections_by_article ON sections (article_id);

CREATE TABLE paragraphs (
    id             INTEGER PRIMARY KEY,
    section_id     INTEGER NOT NULL REFERENCES sections (id),
    first_sentence INTEGER NOT NULL,
    last_sentence  INTEGER NOT NULL
);
CREATE INDEX paragraphs_by_section ON paragraphs (section_id);

CREATE TABLE sentences (
    id           INTEGER PRIMARY KEY,
    paragraph_id INTEGER NOT NULL REFERENCES paragraphs (id),
    text         TEXT NOT NULL,
    words        TEXT NOT NULL  -- a JSON array of forms.id
);
CREATE INDEX sentences_by_paragraph ON sentences (paragraph_id);

-- A word whose source gives it a lemma, tag or weight is a form of its own, so a sentence needs
-- nothing but ids.
CREATE TABLE forms (
    id         INTEGER PRIMARY KEY,
    language   TEXT NOT NULL,
    text       TEXT NOT NULL,  -- as written
    lemma      TEXT NOT NULL DEFAULT '',
    tag        TEXT NOT NULL DEFAULT '',
    weight     NUMERIC NOT NULL DEFAULT 1,
    emphasized INTEGER NOT NULL DEFAULT 0  -- written as *word* or _word_
);

CREATE TABLE categories (
    article_id INTEGER NOT NULL REFERENCES articles (id),
    name       TEXT NOT NULL,
    PRIMARY KEY (article_id, name)
) WITHOUT ROWID;
CREATE INDEX categories_by_name ON categories (name);

CREATE TABLE dropped_templates (
    article_id INTEGER NOT NULL REFERENCES articles (id),
    name       TEXT NOT NULL,
    count      INTEGER NOT NULL,  -- uses inside a sentence
    PRIMARY KEY (article_id, name)
) WITHOUT ROWID;

CREATE TABLE skipped_pages (
    title     TEXT NOT NULL,
    reason    TEXT NOT NULL,
    detail    TEXT,  -- a redirect's target, or what was wrong
    source_id INTEGER NOT NULL REFERENCES sources (id),
    key       TEXT NOT NULL,
    revision  NOT NULL,
    UNIQUE (source_id, key)
);
CREATE INDEX skipped_pages_by_reason ON skipped_pages (reason);

CREATE VIEW redirects AS
SELECT title, detail AS target FROM skipped_pages WHERE reason = 'redirect';

-- How far each input file has been read. Written in the same transaction as its rows.
CREATE TABLE checkpoints (
    input       TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,  -- the file's size and time, and the options
    pages       INTEGER NOT NULL,
    articles    INTEGER NOT NULL,
    finished    INTEGER NOT NULL
);

-- Every level's units as ranges of sentences. Filter by level.
CREATE VIEW documents (level, id, article_id, first_sentence, last_sentence) AS
SELECT 'article', id, id, first_sentence, last_sentence
FROM articles
UNION ALL
SELECT 'section', id, article_id, first_sentence, last_sentence
FROM sections
WHERE first_sentence <= last_sentence
UNION ALL
SELECT 'paragraph', p.id, s.article_id, p.first_sentence, p.last_sentence
FROM sections s JOIN paragraphs p ON p.section_id = s.id
UNION ALL
SELECT 'sentence', n.id, s.article_id, n.id, n.id
FROM sections s
JOIN paragraphs p ON p.section_id = s.id
JOIN sentences n ON n.paragraph_id = p.id;

-- One row. A result that stores an older version is stale.
CREATE TABLE text_state (version INTEGER NOT NULL);
INSERT INTO text_state VALUES (0);

-- One row: the greatest ids that deleted text had. AUTOINCREMENT would slow every insert.
CREATE TABLE retired_ids (article INTEGER, section INTEGER, paragraph INTEGER, sentence INTEGER);
INSERT INTO retired_ids VALUES (0, 0, 0, 0);

-- Indexes and models that are made on first use, each with the version of what it was made from.
CREATE TABLE prepared (
    name    TEXT PRIMARY KEY,
    version TEXT NOT NULL
);

-- A trigger and not a cascading key, so that it also works in a plain shell.
CREATE TRIGGER article_deleted AFTER DELETE ON articles
BEGIN
    UPDATE retired_ids
    SET article = max(article, old.id),
        section = max(section, (SELECT max(id) FROM sections)),
        paragraph = max(paragraph, (SELECT max(id) FROM paragraphs)),
        sentence = max(sentence, old.last_sentence);
    DELETE FROM sections WHERE article_id = old.id;
    DELETE FROM categories WHERE article_id = old.id;
    DELETE FROM dropped_templates WHERE article_id = old.id;
    UPDATE text_state SET version = version + 1;
END;

-- Counts are kept up to date by whole articles, so an edit to a part of one would falsify them.
CREATE TRIGGER section_deleted AFTER DELETE ON sections
BEGIN
    SELECT raise(ABORT, 'Text is removed by whole articles: delete from the table articles')
    FROM articles WHERE id = old.article_id;
    DELETE FROM paragraphs WHERE section_id = old.id;
END;

CREATE TRIGGER paragraph_deleted AFTER DELETE ON paragraphs
BEGIN
    SELECT raise(ABORT, 'Text is removed by whole articles: delete from the table articles')
    FROM sections WHERE id = old.section_id;
    DELETE FROM sentences WHERE paragraph_id = old.id;
END;

CREATE TRIGGER sentence_deleted AFTER DELETE ON sentences
BEGIN
    SELECT raise(ABORT, 'Text is removed by whole articles: delete from the table articles')
    FROM paragraphs WHERE id = old.paragraph_id;
END;

CREATE TRIGGER sentence_changed BEFORE UPDATE ON sentences
BEGIN
    SELECT raise(ABORT, 'Sentences cannot be edited: change the source and run build again');
END;
