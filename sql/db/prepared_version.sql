-- What an index was made from, if it is there.
SELECT version FROM prepared WHERE name = :name
