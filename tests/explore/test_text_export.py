import json

import pytest

from corpusdb.errors import CorpusError
from corpusdb.export.text import write_text

STRUCTURE = """
    SELECT a.title, a.language, n.text, n.id = p.first_sentence,
        (SELECT group_concat(name) FROM categories WHERE article_id = a.id)
    FROM sentences n JOIN paragraphs p ON p.id = n.paragraph_id
    JOIN sections s ON s.id = p.section_id JOIN articles a ON a.id = s.article_id
    ORDER BY n.id"""


def test_txt_has_one_sentence_a_line(example, tmp_path):
    write_text(example.database, tmp_path / "all.txt")
    lines = (tmp_path / "all.txt").read_text(encoding="utf-8").splitlines()
    assert lines == example.sql("SELECT text FROM sentences ORDER BY id")["text"]


def test_build_reads_back_the_paragraphs(example, corpus, tmp_path):
    paragraphs = "SELECT group_concat(text, ' ') FROM sentences GROUP BY paragraph_id"
    write_text(example.database, tmp_path / "all.jsonl")
    corpus.add(tmp_path / "all.jsonl")
    assert corpus.sql(paragraphs).rows == example.sql(paragraphs).rows


def test_build_by_line_reads_back_the_very_sentences(example, corpus, tmp_path):
    write_text(example.database, tmp_path / "all.jsonl")
    corpus.add(tmp_path / "all.jsonl", sentence_per_line=True)
    assert corpus.sql(STRUCTURE).rows == example.sql(STRUCTURE).rows


def test_the_outline_counts_the_paragraphs(example, tmp_path):
    write_text(example.database, tmp_path / "all.JSONL")
    records = list(map(json.loads, (tmp_path / "all.JSONL").read_bytes().splitlines()))
    assert {"heading": "Budowa", "depth": 2, "paragraphs": 1} in records[9]["sections"]
    for record in records:
        assert sum(s["paragraphs"] for s in record["sections"]) == len(record["text"].split("\n\n"))


def test_another_suffix_is_refused(example, tmp_path):
    with pytest.raises(CorpusError, match=r"\.txt or \.jsonl"):
        write_text(example.database, tmp_path / "all.doc")
    assert not (tmp_path / "all.doc").exists()
