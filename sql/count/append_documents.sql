-- A finished block's documents. Being here is what marks an article as counted.
INSERT INTO counted_documents (counting_id, document_id, article_id, length, terms)
SELECT :counting, document_id, article_id, length, terms FROM block.listed
