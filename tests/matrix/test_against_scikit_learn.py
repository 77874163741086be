"""Counts and weights, against scikit-learn and against the formulas written out in NumPy."""

import functools
import random

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from corpusdb import Corpus, analyze

LEVELS = ["sentence", "paragraph", "section", "article"]
EVERYTHING = {"min_df": 1, "min_words": 0}


def sentences_of(corpus, level="article"):
    """Each document's id and its sentences, by plain joins."""
    rows = corpus.sql(
        "SELECT n.id AS sentence, p.id AS paragraph, s.id AS section, s.article_id AS article,"
        " n.text FROM sentences n JOIN paragraphs p ON p.id = n.paragraph_id"
        " JOIN sections s ON s.id = p.section_id ORDER BY n.id"
    )
    documents = {}
    for row in rows:
        documents.setdefault(row[level], []).append(row.text)
    return documents


@functools.cache
def terms_of(sentence):
    return [term for row in analyze(sentence, language="pl") for term in row.terms]


def document_terms(sentences):
    return [term for sentence in sentences for term in terms_of(sentence)]


def denoised_counts(corpus, level="article", min_df=2, min_words=20, max_df=1.0):
    documents = sentences_of(corpus, level)
    vectorizer = CountVectorizer(analyzer=document_terms, min_df=min_df, max_df=max_df)
    counts = vectorizer.fit_transform(documents.values()).toarray()
    rows = counts.sum(1) >= min_words
    columns = counts[rows].sum(0) > 0
    terms = vectorizer.get_feature_names_out()[columns]
    return counts[rows][:, columns], list(terms), np.array(list(documents))[rows]


@pytest.mark.parametrize(
    ("level", "min_df", "min_words", "max_df"),
    [
        ("article", 2, 20, 1.0),
        ("article", 3, 35, 0.5),
        ("section", 2, 25, 30),
        ("paragraph", 4, 12, 1.0),
        ("sentence", 2, 7, 1.0),
    ],
)
def test_the_papers_equations(example, level, min_df, min_words, max_df):
    counts, terms, ids = denoised_counts(example, level, min_df, min_words, max_df)
    idf = np.log(len(counts) / (1 + (counts > 0).sum(0)))
    expected = counts / counts.sum(1, keepdims=True) * idf

    matrix = example.build_matrix(
        "m", level=level, min_df=min_df, min_words=min_words, max_df=max_df
    )

    assert matrix.terms == terms
    assert matrix.document_ids.tolist() == ids.tolist()
    np.testing.assert_allclose(matrix.idf, idf, rtol=1e-14)
    np.testing.assert_allclose(matrix.to_scipy().toarray(), expected, rtol=1e-14)

    def view(name):
        return example.sql(f"SELECT * FROM {name} WHERE matrix = 'm'")

    cells = {(ids[r], terms[c]): (r, c) for r, c in zip(*counts.nonzero(), strict=True)}
    assert {(r.document_id, r.term): r.count for r in view("document_term_matrix")} == {
        key: counts[place] for key, place in cells.items()
    }
    assert {
        (r.document_id, r.term): r.frequency for r in view("document_term_matrix_normalized")
    } == pytest.approx({key: expected[place] for key, place in cells.items()})
    assert {r.term: r.count for r in view("document_count_with_term")} == dict(
        zip(terms, (counts > 0).sum(0), strict=True)
    )
    assert {r.document_id: r.count for r in view("term_count_in_document")} == dict(
        zip(ids, counts.sum(1), strict=True)
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"weighting": "log-tfidf", "unit_length": True}, {"sublinear_tf": True}),
        ({"tf": "count", "idf": "smooth", "unit_length": True}, {}),
        ({"tf": "count", "idf": "salton"}, {"smooth_idf": False, "norm": None}),
        ({"weighting": "count"}, {"use_idf": False, "norm": None}),
        ({"weighting": "relative"}, {"use_idf": False, "norm": "l1"}),
        ({"weighting": "presence"}, {"use_idf": False, "norm": None, "binary": True}),
    ],
)
def test_weightings_that_scikit_learn_has(example, ours, theirs):
    vectorizer = TfidfVectorizer(analyzer=document_terms, min_df=2, **theirs)
    expected = vectorizer.fit_transform(sentences_of(example).values()).toarray()
    np.testing.assert_allclose(example.build_matrix(**ours).to_scipy().toarray(), expected)


def test_the_other_weightings(example):
    counts = denoised_counts(example)[0]
    present = counts > 0
    total, df = len(counts), present.sum(0)
    length, peak = counts.sum(1, keepdims=True), counts.max(1, keepdims=True)
    distinct = present.sum(1, keepdims=True)
    saturated = counts * 2.5 / (counts + 1.5 * (0.6 + 0.4 * length / length.mean()))
    for recipe, expected in [
        ({"weighting": "presence", "threshold": 2}, counts >= 2),
        ({"weighting": "relative-distinct"}, counts / distinct),
        ({"idf": "thesis"}, counts / length * np.log(total / df)),
        ({"tf": "max", "idf": "salton"}, counts / peak * (1 + np.log(total / df))),
        ({"tf": "augmented", "idf": "none"}, present * (0.5 + 0.5 * counts / peak)),
        (
            {"weighting": "bm25", "k1": 1.5, "b": 0.4},
            saturated * np.log(1 + (total - df + 0.5) / (df + 0.5)),
        ),
    ]:
        found = example.build_matrix(**recipe).to_scipy().toarray()
        np.testing.assert_allclose(found, expected, err_msg=str(recipe))


@pytest.mark.parametrize("unordered", [False, True])
@pytest.mark.parametrize("ngram", [(2, 2), (1, 3)])
def test_ngrams_stay_inside_sentences(example, ngram, unordered):
    within = CountVectorizer(
        tokenizer=terms_of, token_pattern=None, lowercase=False, ngram_range=ngram
    ).build_analyzer()

    def grams(sentences):
        found = [gram for sentence in sentences for gram in within(sentence)]
        return [" ".join(sorted(gram.split())) for gram in found] if unordered else found

    vectorizer = CountVectorizer(analyzer=grams)
    expected = vectorizer.fit_transform(sentences_of(example).values())
    matrix = example.build_matrix(ngram=ngram, unordered=unordered, weighting="count", **EVERYTHING)
    assert matrix.terms == list(vectorizer.get_feature_names_out())
    assert (matrix.to_scipy() != expected).nnz == 0


@pytest.mark.parametrize(
    "method", ["frequency", "relative-sum", "relative-max", "sai", "sai-gf", "sai-log"]
)
def test_selection_keeps_the_best_terms_and_their_weights(example, method):
    counts, terms, _ = denoised_counts(example)
    shares = np.where(counts > 0, counts / counts.sum(1, keepdims=True), np.nan)
    af, idf = np.nanmean(shares, 0), len(counts) / (counts > 0).sum(0)
    sd = np.where(np.nanmax(shares, 0) > np.nanmin(shares, 0), np.nanstd(shares, 0), af**2)
    scores = {
        "frequency": counts.sum(0),
        "relative-sum": np.nansum(shares, 0),
        "relative-max": np.nanmax(shares, 0),
        "sai": sd * af * (1 + idf),
        "sai-gf": sd * af * (1 + idf) * (1 + np.sqrt(counts.sum(0) / counts.sum())),
        "sai-log": sd * af * (1 + np.log(idf)),
    }[method]

    matrix = example.build_matrix("few", select=method, features=15)

    chosen = [terms.index(term) for term in matrix.terms]
    np.testing.assert_allclose(np.sort(scores[chosen]), np.sort(scores)[-15:])
    whole = example.matrix().to_scipy().toarray()
    np.testing.assert_array_equal(matrix.to_scipy().toarray(), whole[:, chosen])
    assert matrix.report["empty_documents"] == (counts[:, chosen].sum(1) == 0).sum()


@pytest.mark.parametrize("recipe", [{}, {"ngram": "1-2", "position_weight": 2}])
@pytest.mark.parametrize(
    ("finer", "coarser"), [(a, b) for n, a in enumerate(LEVELS) for b in LEVELS[n + 1 :]]
)
def test_merging_equals_counting(example, capsys, finer, coarser, recipe):
    counted = example.build_matrix(level=coarser, **recipe)
    terms, expected = counted.terms, counted.to_scipy().toarray()
    example.build_matrix(level=finer, min_df=3, **recipe)  # the coarser counts go with the old main

    with Corpus(example.database.path, trace=True) as traced:
        merged = traced.build_matrix("merged", from_="main", level=coarser)
        assert merged.terms == terms
        np.testing.assert_allclose(merged.to_scipy().toarray(), expected)
    assert "sql/count/merge.sql" in capsys.readouterr().err


@pytest.mark.parametrize("seed", range(25))
def test_a_stored_documents_own_text_gives_its_row(example, seed):
    choose = random.Random(seed).choice
    recipe = {
        "level": choose(LEVELS),
        "filter": choose([(), ("lowercase", "stoplist"), ("lowercase", "soundex-pl"), ("none",)]),
        "ngram": choose(["1", "1-2", "1-3"]),
        "unordered": choose([False, True]),
        "min_df": choose([1, 2, 3]),
        "min_words": choose([0, 3]),
        "max_df": choose([1.0, 0.3]),
        "tf": choose(
            ["relative", "distinct", "max", "augmented", "count", "presence", "log", "bm25"]
        ),
        "idf": choose(["paper", "thesis", "salton", "smooth", "bm25", "none"]),
        "unit_length": choose([False, True]),
        **choose([{}, {"features": 80}, {"features": 200, "select": "sai"}]),
    }
    matrix = example.build_matrix(**recipe)
    documents = sentences_of(example, recipe["level"])
    texts = ["\n\n".join(documents[id]) for id in matrix.document_ids]
    np.testing.assert_allclose(matrix.vectorize(texts).toarray(), matrix.to_scipy().toarray())
