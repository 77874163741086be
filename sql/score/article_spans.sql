-- Each article's sentences, in reading order.
SELECT first_sentence, last_sentence, word_count
FROM articles
WHERE first_sentence <= last_sentence
ORDER BY first_sentence
