-- Whether any article is in a category.
SELECT EXISTS (SELECT 1 FROM categories WHERE name = :name)
