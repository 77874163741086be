-- A reduction's axes, in order.
SELECT component, variance, terms, opposed
FROM components
WHERE reduction_id = :reduction
ORDER BY component
