-- Forget one layer's arrays.
DELETE FROM index_pages WHERE array GLOB :layer || ' *'
