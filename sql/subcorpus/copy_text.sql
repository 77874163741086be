-- All that belongs to the articles that the new file has.
INSERT INTO subcorpus.sources
SELECT * FROM main.sources WHERE id IN (SELECT source_id FROM subcorpus.articles);

INSERT INTO subcorpus.categories
SELECT * FROM main.categories WHERE article_id IN (SELECT id FROM subcorpus.articles);

INSERT INTO subcorpus.dropped_templates
SELECT * FROM main.dropped_templates WHERE article_id IN (SELECT id FROM subcorpus.articles);

INSERT INTO subcorpus.skipped_pages
SELECT * FROM main.skipped_pages
WHERE reason = 'redirect' AND (source_id, detail) IN (SELECT source_id, title FROM subcorpus.articles);

INSERT INTO subcorpus.sections
SELECT * FROM main.sections WHERE article_id IN (SELECT id FROM subcorpus.articles);

INSERT INTO subcorpus.paragraphs
SELECT * FROM main.paragraphs WHERE section_id IN (SELECT id FROM subcorpus.sections);

-- Only the forms that are used go along, numbered afresh.
CREATE TEMP TABLE new_forms (old_id INTEGER PRIMARY KEY, id INTEGER NOT NULL);

INSERT INTO temp.new_forms
SELECT value, row_number() OVER (ORDER BY value)
FROM (
    SELECT DISTINCT word.value
    FROM subcorpus.articles a
    CROSS JOIN main.sentences n ON n.id BETWEEN a.first_sentence AND a.last_sentence
    CROSS JOIN json_each(n.words) AS word
);

INSERT INTO subcorpus.forms (id, language, text, lemma, tag, weight, emphasized)
SELECT n.id, f.language, f.text, f.lemma, f.tag, f.weight, f.emphasized
FROM temp.new_forms n CROSS JOIN main.forms f ON f.id = n.old_id;

INSERT INTO subcorpus.sentences (id, paragraph_id, text, words)
SELECT n.id, n.paragraph_id, n.text, (
    SELECT json_group_array(f.id)
    FROM json_each(n.words) AS word CROSS JOIN temp.new_forms f ON f.old_id = word.value
)
FROM subcorpus.articles a
CROSS JOIN main.sentences n ON n.id BETWEEN a.first_sentence AND a.last_sentence;

DROP TABLE temp.new_forms;
