import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from corpusdb import OptionError

TEXTS = ["Prezydent podpisał ustawę", "Kometa krąży wokół Słońca"]


def indicator(labels):
    return np.eye(labels.max() + 1)[labels]


@pytest.mark.parametrize(("documents", "terms"), [("main", None), (None, "t"), ("main", "t")])
def test_is_the_product_with_the_memberships(example, documents, terms):
    labels = example.cluster(clusters=5).labels
    groups = example.cluster("t", terms=True, clusters=12).labels
    groups[groups == -1] = 12  # The one word that every article has.
    example.condense(documents=documents, terms=terms)
    found, matrix = example.reduction("condensed"), example.matrix()

    basis = normalize(indicator(groups), axis=0) if terms else np.eye(matrix.shape[1])
    expected = rows = normalize(matrix.to_scipy().toarray()) @ basis
    ids = matrix.document_ids
    if documents:
        expected = normalize(indicator(labels).T, "l1") @ rows
        ids = ids[(cosine_similarity(rows, expected) * indicator(labels)).argmax(axis=0)]
    assert found.vectors.toarray() == pytest.approx(expected, abs=1e-5)
    cosines = cosine_similarity(matrix.vectorize(TEXTS) @ basis, expected)
    similarities, matched = found.best_matches(matrix.vectorize(TEXTS))
    assert similarities == pytest.approx(cosines.max(axis=1), abs=1e-5)
    assert matched.tolist() == ids[cosines.argmax(axis=1)].tolist()
    scored = example.scorer(reduction="condensed").similarities(TEXTS)
    assert scored == pytest.approx(similarities)


def test_noise_keeps_its_own_rows(example):
    found = example.cluster(method="dbscan")
    assert example.condense(documents="main").shape[0] == len(found.names) + found.sizes[-1]


def test_refusals(example, cli):
    example.cluster()
    example.build_matrix("fine", level="paragraph")
    with pytest.raises(OptionError, match="needs one of terms"):
        example.condense(terms="main")
    with pytest.raises(OptionError, match="holds paragraphs"):
        example.condense(documents="main", matrix="fine")
    assert "--documents main" in cli("condense", example.database.path).err
    assert "5 by 543" in cli("condense", example.database.path, "--documents", "main").out
