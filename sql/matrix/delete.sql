-- A trigger deletes its terms and documents.
DELETE FROM matrices WHERE name = :name
