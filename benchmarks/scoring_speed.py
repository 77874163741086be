"""Similarity from text, beside sparse_dot_topn and SciPy from ready vectors."""

import itertools
import json
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, save_npz
from sklearn.preprocessing import normalize
from sparse_dot_topn import sp_matmul_topn
from timing import Comparison, Inputs, corpusdb, python, seconds

from corpusdb import Corpus

# Paragraphs are measured only where that takes minutes and not hours.
MOST_ARTICLES_FOR_PARAGRAPHS = 100_000
LISTS = 50

SCIPY_ANSWER = """
import sys, numpy as np, scipy.sparse as sp
X, H = sp.load_npz(sys.argv[1]), sp.load_npz(sys.argv[2])
lengths = np.sqrt(np.bincount(X.indices, X.data ** 2, X.shape[0]))
print(((H @ X.T).tocsr() @ sp.diags(1 / np.maximum(lengths, 1e-300))).max(axis=1).sum())
"""


def measure(inputs: Inputs) -> Iterator[Comparison]:
    path = inputs.database(inputs.dump)
    with Corpus(path) as corpus:
        slots, lists = hypotheses(corpus)
        yield against_topn(corpus, "main", "Similarity of 729 hypotheses", slots)
        ten_best = against_topn(corpus, "main", "Similarity of 10-best lists of 20 words", lists)
        yield ten_best._replace(
            note=f"{ten_best.note}; with all features, {all_features(corpus, lists) * 1000:.0f} ms "
            "an utterance"
        )
        yield first_answer(corpus, path, inputs.work, lists[0])
        if corpus.matrix().shape[0] <= MOST_ARTICLES_FOR_PARAGRAPHS:
            corpus.build_matrix("paragraphs", level="paragraph")
            yield against_topn(corpus, "paragraphs", "729 hypotheses, by paragraphs", slots)


def hypotheses(corpus: Corpus) -> tuple[list[list[str]], list[list[str]]]:
    """Sets of 3^6 sentences, and 10-best lists. Words are drawn as often as the text has them."""
    draw = random.Random(0)
    last = corpus.sql("SELECT max(id) FROM sentences")[0][0]
    ids = ",".join(str(draw.randint(1, last)) for _ in range(2000))
    text = " ".join(corpus.sql(f"SELECT text FROM sentences WHERE id IN ({ids})")["text"])
    words = [word for word in text.lower().split() if word.isalpha()]
    slots = [
        list(map(" ".join, itertools.product(*(draw.sample(words, 3) for _ in range(6)))))
        for _ in range(5)
    ]
    lists = []
    for _ in range(LISTS):
        start = draw.randrange(len(words) - 20)
        said = words[start : start + 20]
        lists.append(
            [
                " ".join(draw.choice(words) if draw.random() < 0.1 else word for word in said)
                for _ in range(10)
            ]
        )
    return slots, lists


def against_topn(corpus: Corpus, name: str, job: str, sets: list[list[str]]) -> Comparison:
    """Both sides are warm. The time is that of one set."""
    matrix, scorer = corpus.matrix(name), corpus.scorer(name)
    scorer.similarities("")
    by_term = csr_matrix(normalize(matrix.to_scipy()).T)
    vectors = [csr_matrix(normalize(matrix.vectorize(texts))) for texts in sets]

    def ours() -> list[np.ndarray]:
        return [scorer.similarities(texts) for texts in sets]

    def theirs() -> list[csr_matrix]:
        return [sp_matmul_topn(each, by_term, top_n=1, n_threads=-1) for each in vectors]

    cold = seconds(ours) / len(sets)
    for found, expected in zip(ours(), theirs(), strict=True):
        np.testing.assert_allclose(found, expected.sum(axis=1).A1, atol=1e-9)
    times = (seconds(ours, 3) / len(sets), seconds(theirs, 2) / len(sets))
    return Comparison(job, "sparse_dot_topn", *times, f"{cold * 1000:.1f} ms with terms unread")


def all_features(corpus: Corpus, lists: list[list[str]]) -> float:
    scorer = corpus.scorer(rank_by="untuned")
    first, *others = (
        {"id": f"a-{number}", "hyps": [{"text": t, "score": -r} for r, t in enumerate(texts)]}
        for number, texts in enumerate(lists)
    )
    scorer.rank(first)
    return seconds(lambda: list(map(scorer.rank, others))) / len(others)


def first_answer(corpus: Corpus, path: Path, work: Path, texts: list[str]) -> Comparison:
    exported, vectors, file = work / "scored.npz", work / "vectors.npz", work / "texts.jsonl"
    corpusdb("export", path, exported)
    save_npz(vectors, normalize(corpus.matrix().vectorize(texts)))
    file.write_text(json.dumps({"id": "1", "hyps": texts}), encoding="utf-8")
    ours = seconds(lambda: corpusdb("score", path, file, "--rank-by", "similarity"), 3)
    theirs = seconds(lambda: python("-c", SCIPY_ANSWER, exported, vectors), 3)
    exported.unlink()
    return Comparison("A fresh process's first answer", "SciPy, from .npz", ours, theirs)
