-- One page of an array.
INSERT INTO index_pages (array, page, first, width, numbers) VALUES (?, ?, ?, ?, ?)
