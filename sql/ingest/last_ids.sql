-- The greatest ids ever used, also by rows that are gone.
SELECT
    ifnull((SELECT seq FROM sqlite_sequence WHERE name = 'articles'), 0),
    ifnull((SELECT seq FROM sqlite_sequence WHERE name = 'sections'), 0),
    ifnull((SELECT seq FROM sqlite_sequence WHERE name = 'paragraphs'), 0),
    ifnull((SELECT seq FROM sqlite_sequence WHERE name = 'sentences'), 0),
    ifnull((SELECT max(id) FROM forms), 0)
