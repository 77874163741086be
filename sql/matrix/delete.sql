-- A trigger deletes its terms and documents.
DELETE FROM matrices WHERE id = :id
