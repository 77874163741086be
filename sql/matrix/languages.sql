-- The corpus's languages, the commonest first.
SELECT language FROM articles GROUP BY language ORDER BY sum(word_count) DESC, language
