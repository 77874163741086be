import random

import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity

RECIPES = [
    {},
    {"level": "sentence"},
    {"level": "paragraph", "weighting": "bm25"},
    {"level": "section", "ngram": "1-2", "weighting": "log-tfidf", "unit_length": True},
    {"level": "sentence", "weighting": "presence"},
    {"features": 40, "select": "sai-log"},
]


def brute_force(matrix, texts):
    return cosine_similarity(matrix.vectorize(texts), matrix.to_scipy())


def confusable(words, seed):
    """Lists of near copies, as a recogniser gives, and then unrelated texts."""
    draw = random.Random(seed)
    texts = ["", "qqqq"]
    for size in (1, 3, 8, 20):
        base = draw.choices(words, k=size)
        for _ in range(12):
            texts.append(" ".join(w if draw.random() < 0.8 else draw.choice(words) for w in base))
    return texts + [" ".join(draw.choices(words, k=6)) for _ in range(30)]


@pytest.mark.parametrize("recipe", RECIPES, ids=str)
def test_similarity_is_the_greatest_cosine(example, recipe):
    matrix = example.build_matrix(**recipe)
    words = " ".join(example.sql("SELECT text FROM sentences")["text"]).split()
    texts = confusable(words, 1)
    expected = brute_force(matrix, texts).max(axis=1)
    np.testing.assert_allclose(example.scorer().similarities(texts), expected, atol=1e-11)
