-- Every reduction and condensed matrix with its recipe.
SELECT name, method, matrix, rows, dimensions, recipe, stale
FROM reduction_states
ORDER BY name
