"""`analyze` on text too short to show its language."""

import pytest

from corpusdb import CorpusWarning, analyze


@pytest.mark.parametrize(
    ("word", "name", "term"),
    [
        ("running", "porter", "run"),
        ("sieges", "porter", "sieg"),
        ("ponies", "lovins", "pon"),
        ("autem", "morfeusz", "auto"),
        ("liter", "morfeusz", "litera"),
    ],
)
def test_a_filter_for_one_language_suggests_that_language(word, name, term):
    assert analyze(word, filter=[name])["terms"] == [[term]]


def test_text_that_is_clearly_in_another_language_stays_with_a_warning():
    text = "Żółte koty śpią w ciepłych łóżkach, które stoją przy piecu."
    with pytest.warns(CorpusWarning, match="--language en"):
        assert analyze(text, filter=["porter"])["language"] == ["pl"]


@pytest.mark.parametrize("name", ["pl", "PL", "pol", "Polish", "pl_PL"])
def test_ways_to_name_a_language(name):
    assert analyze("koty", language=name)["terms"] == [["kot"]]


def test_a_matrix_whose_stemmer_fits_no_document_warns(corpus):
    corpus.add(["Koty śpią.", "Koty jedzą."], language="pl", matrix=False)
    with pytest.warns(CorpusWarning, match="'porter' changes nothing"):
        corpus.build_matrix(filter=["porter"], min_df=1, min_words=1)
