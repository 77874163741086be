-- Each term's score while the best are chosen.
DROP TABLE IF EXISTS temp.term_scores;
CREATE TABLE temp.term_scores (term_id INTEGER PRIMARY KEY, score REAL);
