-- The next sentences: their ids, and their JSON arrays of forms end to end.
SELECT group_concat(id), group_concat(words, '')
FROM (SELECT id, words FROM sentences WHERE id > :after ORDER BY id LIMIT :count)
