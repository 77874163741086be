-- Sum the counts of finer documents into the coarser ones that hold them (the paper's section 3).
-- Ids rise in reading order, so the parts of one document are a range of ids.
INSERT INTO block.cells (document_id, term_id, count)
SELECT d.document_id, c.term_id, c.count
FROM block.listed d
CROSS JOIN sentences s1 ON s1.id = d.first_sentence
CROSS JOIN sentences s2 ON s2.id = d.last_sentence
CROSS JOIN paragraphs p1 ON p1.id = s1.paragraph_id
CROSS JOIN paragraphs p2 ON p2.id = s2.paragraph_id
CROSS JOIN counts c ON c.counting_id = :source AND c.document_id
    BETWEEN CASE :source_level WHEN 'sentence' THEN s1.id WHEN 'paragraph' THEN p1.id
                               WHEN 'section' THEN p1.section_id ELSE d.article_id END
        AND CASE :source_level WHEN 'sentence' THEN s2.id WHEN 'paragraph' THEN p2.id
                               WHEN 'section' THEN p2.section_id ELSE d.article_id END
WHERE true
ON CONFLICT DO UPDATE SET count = count + excluded.count
