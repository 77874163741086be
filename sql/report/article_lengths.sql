-- How many articles have each number of words.
SELECT word_count, count(*) FROM articles GROUP BY word_count ORDER BY word_count
