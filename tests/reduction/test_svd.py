import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, random_array

from corpusdb.reduction.svd import decompose


def sparse(rows, columns, seed=0):
    cells = random_array((rows, columns), density=0.05, random_state=seed).toarray()
    return csr_array((cells / np.arange(1, columns + 1) ** 0.7).astype(np.float32))


@pytest.mark.parametrize("centred", [False, True])
@pytest.mark.parametrize("shape", [(700, 500), (400, 900), (60, 900), (900, 60)])
def test_agrees_with_lapack(shape, centred):
    rows = sparse(*shape)
    mean = rows.mean(axis=0) if centred else None
    whole = rows.toarray().astype(float) - (mean if centred else 0)
    basis, vectors = decompose(rows, mean, 20, 5, 0, 1)
    expected = np.linalg.svd(whole, compute_uv=False)[:20]
    assert np.linalg.norm(vectors, axis=0) == pytest.approx(expected, rel=2e-3)
    assert basis.T @ basis == pytest.approx(np.eye(20), abs=1e-3)
    assert vectors == pytest.approx(whole @ basis, abs=1e-4)


@pytest.mark.parametrize("shape", [(700, 500), (100, 500)])
def test_one_huge_direction_does_not_hide_the_small_ones(shape):
    whole = sparse(*shape).toarray()
    whole[:, 0] = 100
    vectors = decompose(csr_array(whole), None, 20, 5, 0, 1).vectors
    expected = np.linalg.svd(whole.astype(float), compute_uv=False)[:20]
    assert np.linalg.norm(vectors, axis=0) == pytest.approx(expected, rel=1e-2)


def test_threads_change_nothing():
    rows = sparse(400, 400)
    alone, shared = (decompose(rows, None, 60, 3, 0, jobs).vectors for jobs in (1, 3))
    assert np.array_equal(alone, shared)


@given(st.integers(1, 6), st.integers(8, 30), st.booleans(), st.integers(0, 99))
def test_finds_no_more_components_than_the_rank(rank, count, centred, seed):
    distinct = np.random.default_rng(seed).random((rank + centred, 40), np.float32)
    rows = csr_array(distinct[np.arange(count) % len(distinct)])
    mean = rows.mean(axis=0) if centred else None
    assert decompose(rows, mean, 20, 5, seed, 1).basis.shape == (40, rank)
