-- What tune stored under a name.
SELECT weights, gap, basis, report FROM ranking_weights WHERE name = :name
