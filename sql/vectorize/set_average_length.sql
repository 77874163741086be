-- BM25 compares new text with the corpus's documents.
UPDATE matrices SET average_length = :length
