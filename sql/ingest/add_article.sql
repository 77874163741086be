-- One article, without its text.
INSERT INTO articles
    (id, title, language, word_count, source_id, key, revision, settings, first_sentence, last_sentence)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
