-- A clustering's clusters, with noise last.
SELECT cluster_id, size, name
FROM clusters
WHERE clustering_id = :clustering
ORDER BY cluster_id < 0, cluster_id
