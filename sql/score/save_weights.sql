-- Store what tune learned.
INSERT OR REPLACE INTO ranking_weights (name, weights, gap, basis, report)
VALUES (:name, :weights, :gap, :basis, :report)
