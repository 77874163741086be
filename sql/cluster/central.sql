-- A cluster's members, nearest to its centre first. A limit of -1 means all.
SELECT member_id
FROM cluster_members
WHERE clustering_id = :clustering AND cluster_id = :cluster
ORDER BY distance, member_id
LIMIT :limit
