-- Every member and its cluster, as two lists in one order.
SELECT group_concat(member_id), group_concat(cluster_id)
FROM cluster_members
WHERE clustering_id = :clustering
