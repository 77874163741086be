-- Give an id to each n-gram that is new.
INSERT OR IGNORE INTO terms (term) SELECT term FROM block.ngrams
