-- One lemma of one spelling.
INSERT OR IGNORE INTO indexed_spellings (spelling, language, lemma) VALUES (?, ?, ?)
