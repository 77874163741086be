-- Terms that only removed documents had.
DELETE FROM counted_terms WHERE counting_id = :counting AND documents = 0
