-- Every clustering with its recipe.
SELECT name, level,
    (SELECT count(*) FROM clusters WHERE clustering_id = g.id AND cluster_id >= 0) AS clusters,
    (SELECT sum(size) FROM clusters WHERE clustering_id = g.id) AS members,
    recipe, stale
FROM clustering_states g
ORDER BY name
