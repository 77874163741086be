-- Record what an index was made from.
INSERT OR REPLACE INTO prepared VALUES (:name, :version)
