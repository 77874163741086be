-- A matrix that has no terms or documents yet.
INSERT INTO matrices (name, level, recipe, counting_id, text_version, tf, threshold, k1, b)
SELECT :name, :level, :recipe, :counting, version, :tf, :threshold, :k1, :b FROM text_state
RETURNING id
