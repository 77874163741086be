-- One document or term in its cluster.
INSERT INTO cluster_members (clustering_id, member_id, cluster_id, distance) VALUES (?, ?, ?, ?)
