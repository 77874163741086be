"""Finding a reduced space for some rows of a matrix."""

import secrets
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusdb.errors import CorpusError, OptionError
from corpusdb.matrix.building import build_from, delete_matrix
from corpusdb.matrix.options import AUTOMATIC, MatrixRecipe
from corpusdb.matrix.stored import Matrix
from corpusdb.reduction.options import COMPONENTS, FEATURES, ReductionRecipe
from corpusdb.reduction.points import Dense, Points, dense, squared_lengths
from corpusdb.reduction.projection import Projection, weigh_rows
from corpusdb.reduction.svd import decompose
from corpusdb.workers import Workers

_FEW_DOCUMENTS = 4


class Reduced(NamedTuple):
    projection: Projection
    vectors: Points
    variance: Dense
    """Each dimension's share of the rows' variance."""


def fit(matrix: Matrix, rows: csr_array, recipe: ReductionRecipe, jobs: int | None) -> Reduced:
    weights = term_weights(matrix, recipe.rarity)
    rows = weigh_rows(rows, weights, recipe.unit_length)
    total = total_variance(rows)
    if not total:
        raise CorpusError(
            f"The rows of the matrix {matrix.name.removeprefix(AUTOMATIC)!r} do not differ once "
            "weighted, so there is nothing to reduce or cluster. Add other documents, or keep more "
            "terms by building it with --min-df 1 --weighting log-tfidf."
        )
    if recipe.selects:
        basis, offset = _selector(matrix, recipe, jobs), None
        basis = basis[:, np.argsort(-variances(rows @ basis), kind="stable")]
        vectors = rows @ basis
    else:
        mean = _column_means(rows).astype(np.float32) if recipe.method == "pca" else None
        basis, vectors = _combine(rows, mean, total, recipe, jobs)
        offset = None if mean is None else mean @ basis
    projection = Projection(basis, weights, recipe.unit_length, offset)
    return Reduced(projection, vectors, variances(vectors) / total)


def term_weights(matrix: Matrix, rarity: float) -> Dense | None:
    """The very rarest terms are not stressed further: they only tie pairs of documents."""
    if not rarity:
        return None
    idf = np.abs(matrix.idf)
    widespread = matrix.columns.documents >= min(_FEW_DOCUMENTS, matrix.shape[0] / 2)
    ceiling = idf[widespread].max(initial=0) or np.inf
    return np.asarray(np.minimum(idf, ceiling) ** rarity, np.float32)


def total_variance(rows: csr_array) -> float:
    """0 if it is within rounding of that."""
    squares = float(squared_lengths(rows).mean(dtype=np.float64))
    variance = squares - float(np.square(_column_means(rows)).sum())
    return variance if variance > 1e-6 * squares else 0.0


def variances(vectors: Points) -> Dense:
    return np.asarray(np.maximum(_column_means(vectors * vectors) - _column_means(vectors) ** 2, 0))


def _column_means(points: Points) -> Dense:
    if isinstance(points, np.ndarray):
        return np.asarray(points.mean(axis=0, dtype=np.float64))
    # In blocks, since a long sum in single precision drifts, and a copy in double is large.
    count = points.shape[0]
    sums = (dense(points[first : first + 4096].sum(axis=0)) for first in range(0, count, 4096))
    return np.asarray(sum(sums, np.zeros(points.shape[1])) / count)


def _combine(
    rows: csr_array, mean: Dense | None, total: float, recipe: ReductionRecipe, jobs: int | None
) -> tuple[Dense, Dense]:
    wanted = recipe.components or COMPONENTS
    while True:
        basis, vectors = decompose(rows, mean, wanted, recipe.passes, recipe.seed, jobs)
        if recipe.variance is None:
            return basis, vectors
        shares = np.cumsum(variances(vectors)) / total
        enough = int(np.searchsorted(shares, recipe.variance - 1e-6)) + 1
        if enough <= len(shares) or len(shares) < wanted or wanted >= min(rows.shape):
            return basis[:, :enough], vectors[:, :enough]
        # Later components hold less than the last one did, so at least this many are missing.
        missing = (recipe.variance - shares[-1]) / max(shares[-1] - shares[-2], 1e-9)
        wanted = min(max(2 * wanted, wanted + int(1.5 * missing)), *rows.shape)


def _selector(matrix: Matrix, recipe: ReductionRecipe, jobs: int | None) -> csr_array:
    """Terms by the selected terms. The choice is made by building a matrix with `--select`."""
    if matrix.recipe.features:
        raise OptionError(
            f"The matrix {matrix.name!r} is a selection already. Name another with --matrix."
        )
    choice: dict[str, Any] = {"select": recipe.method, "features": recipe.components or FEATURES}
    database, name = matrix.database, f"selection-{secrets.token_hex(4)}"
    selecting = MatrixRecipe(**matrix.recipe.as_keywords() | choice)
    selected = build_from(matrix, name, selecting, Workers(jobs))
    try:
        columns = matrix.columns.of(selected.columns.term_ids)
    finally:
        delete_matrix(database, name)
    return Projection.identity(matrix.shape[1]).basis[:, columns]
