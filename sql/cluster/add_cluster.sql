-- One cluster with its name.
INSERT INTO clusters (clustering_id, cluster_id, size, name) VALUES (?, ?, ?, ?)
