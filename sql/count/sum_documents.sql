-- Each document's length, and its number of distinct terms.
UPDATE block.listed
SET (length, terms) = (
    SELECT total(count), count(*) FROM block.cells c WHERE c.document_id = listed.document_id
)
