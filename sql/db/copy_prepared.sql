-- Indexes in the file stay in use while others go to temporary storage.
INSERT INTO temp.prepared SELECT * FROM main.prepared
