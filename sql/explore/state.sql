-- What the word index depends on, and what has been prepared.
SELECT
    (SELECT version FROM text_state) AS text_version,
    (SELECT recipe ->> 'filter' FROM matrices WHERE name = :matrix) AS filters,
    (SELECT group_concat(name || version) FROM prepared) AS prepared
