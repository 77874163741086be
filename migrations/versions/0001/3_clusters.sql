-- Reductions and clusterings. Each names its matrix by id, and a rebuilt matrix gets a new one.

CREATE TABLE reductions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- a remade reduction gets a new id
    name       TEXT NOT NULL UNIQUE,
    method     TEXT NOT NULL,
    matrix     TEXT NOT NULL,
    matrix_id  INTEGER NOT NULL,
    recipe     TEXT NOT NULL,  -- JSON: the options that it was made with
    refresh    TEXT NOT NULL,  -- JSON: the command that makes it again, without the file's name
    rows       INTEGER NOT NULL,
    dimensions INTEGER NOT NULL
);

CREATE TABLE components (
    reduction_id INTEGER NOT NULL REFERENCES reductions (id),
    component    INTEGER NOT NULL,  -- from 0
    variance     REAL NOT NULL,     -- its share of the matrix's variance
    terms        TEXT NOT NULL,     -- those with the greatest positive weights
    opposed      TEXT NOT NULL,     -- those with the greatest negative weights
    PRIMARY KEY (reduction_id, component)
) WITHOUT ROWID;

CREATE TABLE clusterings (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    name         TEXT NOT NULL UNIQUE,
    level        TEXT NOT NULL,  -- the matrix's level, or 'term'
    matrix       TEXT NOT NULL,
    matrix_id    INTEGER NOT NULL,
    reduction    TEXT,           -- NULL if it ran on the matrix itself
    reduction_id INTEGER,
    recipe       TEXT NOT NULL,
    report       TEXT NOT NULL   -- JSON: what the method found out, such as a radius
);

CREATE TABLE clusters (
    clustering_id INTEGER NOT NULL REFERENCES clusterings (id),
    cluster_id    INTEGER NOT NULL,  -- from 0, largest first; -1 is noise
    size          INTEGER NOT NULL,
    name          TEXT NOT NULL,
    PRIMARY KEY (clustering_id, cluster_id)
) WITHOUT ROWID;

CREATE TABLE cluster_members (
    clustering_id INTEGER NOT NULL REFERENCES clusterings (id),
    member_id     INTEGER NOT NULL,  -- a document's id, or a term's
    cluster_id    INTEGER NOT NULL,
    distance      REAL,              -- from the cluster's centre; NULL for noise
    PRIMARY KEY (clustering_id, member_id)
) WITHOUT ROWID;
CREATE INDEX cluster_members_by_cluster ON cluster_members (clustering_id, cluster_id, distance);

-- Vectors, bases, centres and trees, as raw little-endian numbers, row after row.
CREATE TABLE arrays (
    owner    TEXT NOT NULL,  -- 'reduction' or 'clustering'
    owner_id INTEGER NOT NULL,
    name     TEXT NOT NULL,  -- a sparse array is four: NAME.data, .indices, .indptr and .shape
    chunk    INTEGER NOT NULL,
    type     TEXT NOT NULL,  -- as NumPy writes it: <f4, <i8
    shape    TEXT NOT NULL,  -- JSON
    bytes    BLOB NOT NULL,
    PRIMARY KEY (owner, owner_id, name, chunk)
);

CREATE TRIGGER reduction_deleted AFTER DELETE ON reductions
BEGIN
    DELETE FROM components WHERE reduction_id = old.id;
    DELETE FROM arrays WHERE owner = 'reduction' AND owner_id = old.id;
END;

CREATE TRIGGER clustering_deleted AFTER DELETE ON clusterings
BEGIN
    DELETE FROM clusters WHERE clustering_id = old.id;
    DELETE FROM cluster_members WHERE clustering_id = old.id;
    DELETE FROM arrays WHERE owner = 'clustering' AND owner_id = old.id;
END;

CREATE VIEW reduction_states AS
SELECT r.*, m.text_version IS NOT (SELECT version FROM text_state) AS stale
FROM reductions r LEFT JOIN matrices m ON m.id = r.matrix_id;

CREATE VIEW clustering_states AS
SELECT c.*, m.text_version IS NOT (SELECT version FROM text_state)
    OR r.id IS NOT c.reduction_id AS stale
FROM clusterings c
LEFT JOIN matrices m ON m.id = c.matrix_id
LEFT JOIN reductions r ON r.id = c.reduction_id;

CREATE VIEW reduction_components AS
SELECT r.name AS reduction, c.component, c.variance, c.terms, c.opposed
FROM reductions r JOIN components c ON c.reduction_id = r.id;

CREATE VIEW cluster_names AS
SELECT g.name AS clustering, c.cluster_id, c.size, c.name
FROM clusterings g JOIN clusters c ON c.clustering_id = g.id;

CREATE VIEW document_clusters AS
SELECT g.name AS clustering, m.member_id AS document_id, m.cluster_id, m.distance
FROM clusterings g JOIN cluster_members m ON m.clustering_id = g.id
WHERE g.level <> 'term';

-- The id of a term that its matrix has lost may be given to another, hence the join to matrices.
CREATE VIEW term_clusters AS
SELECT g.name AS clustering, t.term, m.cluster_id, m.distance
FROM clusterings g
JOIN matrices x ON x.id = g.matrix_id
JOIN cluster_members m ON m.clustering_id = g.id
JOIN terms t ON t.id = m.member_id
WHERE g.level = 'term';
