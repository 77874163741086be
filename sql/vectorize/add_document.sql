-- Each new text is a document, and an article of its own.
INSERT INTO block.listed (document_id, article_id, first_sentence, last_sentence)
VALUES (?, ?, ?, ?)
