"""The distances of the thesis's 3.1.2, between dense or sparse rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.sparse import csr_array, issparse

from corpusdb.errors import OptionError
from corpusdb.options import Options
from corpusdb.reduction.points import (
    Dense,
    Labels,
    Points,
    dense,
    products,
    squared_lengths,
    steps,
    unit_rows,
    with_values,
)


@dataclass(frozen=True, kw_only=True)
class Metric(Options):
    """A plug-in derives from this, and needs only `distances`."""

    has_means: ClassVar[bool] = True
    """Whether the mean of some points is near them. Methods that move centres need that."""
    needs_terms: ClassVar[bool] = False
    """Whether it needs the zeros and signs of term weights, which LSA and PCA do not keep."""

    def distances(self, points: Points, others: Points) -> Dense:
        """Points by others. Both have been through `prepare`."""
        raise NotImplementedError

    def prepare(self, points: Points) -> Points:
        """Work that is done once for each point or centre, and not for each pair."""
        return points

    def losses(self, distances: Dense) -> Dense:
        """What k-means sums and makes small."""
        return np.square(distances)

    def nearest(self, points: Points, others: Points) -> tuple[Labels, Dense]:
        """For each point: which of the others is nearest, and how far it is."""
        count = points.shape[0]
        places, distances = np.empty(count, np.int64), np.empty(count)
        for part in steps(count, others.shape[0]):
            block = self.distances(points if part == slice(0, count) else points[part], others)
            places[part] = block.argmin(axis=1)
            distances[part] = block[np.arange(len(block)), places[part]]
        return places, distances


@dataclass(frozen=True, kw_only=True)
class Cosine(Metric):
    """One less the cosine of the angle."""

    def prepare(self, points: Points) -> Points:
        return unit_rows(points)

    def distances(self, points: Points, others: Points) -> Dense:
        found = products(points, others)
        np.subtract(1, found, out=found)
        return np.abs(found, out=found)  # Rounding may fall just below 0.

    def losses(self, distances: Dense) -> Dense:
        return distances


@dataclass(frozen=True, kw_only=True)
class Euclidean(Metric):
    """The length of the difference."""

    def distances(self, points: Points, others: Points) -> Dense:
        dots, squares = _dots_and_squares(points, others)
        return np.asarray(np.sqrt(np.maximum(squares - 2 * dots, 0)))


@dataclass(frozen=True, kw_only=True)
class Jaccard(Metric):
    """The thesis's form for weights of 0 or more: 1 - xy / (xx + yy - xy)."""

    needs_terms = True

    def distances(self, points: Points, others: Points) -> Dense:
        dots, squares = _dots_and_squares(points, others)
        union = squares - dots
        shared: Dense = np.divide(dots, union, np.ones_like(dots), where=union > 0)
        return np.asarray(np.abs(1 - shared))

    def prepare(self, points: Points) -> Points:
        # The paper's idf is just below 0 for a word that every document has.
        return with_values(points, np.maximum(points.data, 0)) if issparse(points) else points


@dataclass(frozen=True, kw_only=True)
class Manhattan(Metric):
    """The sum of the differences."""

    def distances(self, points: Points, others: Points) -> Dense:
        if not issparse(points):
            return _cdist(points, others, "cityblock")
        return _sparse_sums(points, others, np.abs)


@dataclass(frozen=True, kw_only=True)
class Minkowski(Metric):
    """The p-th root of the sum of the differences' p-th powers."""

    p: float = 3.0
    """1 is Manhattan and 2 is Euclidean."""

    def check(self) -> None:
        if not 1 <= self.p <= 8:
            raise OptionError(f"p must be from 1 to 8, not {self.p}. Beyond, use --metric maximum.")

    def distances(self, points: Points, others: Points) -> Dense:
        if not issparse(points):
            return _cdist(points, others, "minkowski", p=self.p)
        powers = _sparse_sums(points, others, lambda gaps: np.abs(gaps) ** self.p)
        return np.asarray(powers ** (1 / self.p))


@dataclass(frozen=True, kw_only=True)
class Maximum(Metric):
    """The greatest difference in any one coordinate."""

    def distances(self, points: Points, others: Points) -> Dense:
        if not issparse(points):
            return _cdist(points, others, "chebyshev")
        others, columns = csr_array(others), points.tocsc()
        found = np.zeros((others.shape[0], points.shape[0]))
        filled = np.flatnonzero(np.diff(points.indptr))
        for place, greatest in enumerate(found):
            other = dense(others[[place]])[0]
            gaps = np.abs(points.data - other[points.indices])
            greatest[filled] = np.maximum.reduceat(gaps, points.indptr[filled])
            # Of the coordinates that only the other has, the greatest counts. Few points have
            # all of its greatest ones, so this soon ends.
            own, waiting = np.flatnonzero(other), np.arange(points.shape[0])
            for column in own[np.argsort(-np.abs(other[own]))]:
                holders = columns.indices[columns.indptr[column] : columns.indptr[column + 1]]
                has = np.isin(waiting, holders)
                lacking, waiting = waiting[~has], waiting[has]
                greatest[lacking] = np.maximum(greatest[lacking], abs(other[column]))
                if not len(waiting):
                    break
        return found.T


@dataclass(frozen=True, kw_only=True)
class Hamming(Metric):
    """How many coordinates differ. For counts or presence, where values repeat."""

    has_means = False
    needs_terms = True

    def distances(self, points: Points, others: Points) -> Dense:
        return _sparse_sums(csr_array(points), others, lambda gaps: 1.0 * (gaps != 0))


@dataclass(frozen=True, kw_only=True)
class QuasiHamming(Metric):
    """How many terms only one of the two has."""

    has_means = False
    needs_terms = True

    def prepare(self, points: Points) -> Points:
        return (points != 0).astype(np.float32)

    def distances(self, points: Points, others: Points) -> Dense:
        dots, squares = _dots_and_squares(points, others)
        return np.asarray(squares - 2 * dots)


def require_means(metric: Metric, method: str) -> None:
    if not metric.has_means:
        raise OptionError(
            f"--method {method} moves centres to the mean of their documents, and this metric "
            "puts a mean far from all of them. Use --method agglomerative or dbscan."
        )


def _dots_and_squares(points: Points, others: Points) -> tuple[Dense, Dense]:
    """In double precision, because the two are about to be subtracted."""
    points, others = points.astype(np.float64), others.astype(np.float64)
    return products(points, others), np.add.outer(squared_lengths(points), squared_lengths(others))


def _cdist(points: Dense, others: Points, metric: str, **options: float) -> Dense:
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(points, dense(others), metric, **options))


def _sparse_sums(points: csr_array, others: Points, cost: Callable[[Dense], Dense]) -> Dense:
    """The sum of `cost` over the differences: as if no two shared a coordinate, then corrected."""
    if issparse(others) and others.shape[0] > points.shape[0]:
        return _sparse_sums(others, points, cost).T
    columns, others = points.astype(np.float64).tocsc(), csr_array(others).astype(np.float64)
    alone = np.bincount(columns.indices, cost(columns.data), points.shape[0])
    found = np.empty((others.shape[0], points.shape[0]))
    for place in range(others.shape[0]):
        cells = slice(*others.indptr[place : place + 2])
        values, shared = others.data[cells], columns[:, others.indices[cells]]
        sizes = np.diff(shared.indptr)
        change = cost(shared.data - np.repeat(values, sizes)) - cost(shared.data)
        change -= np.repeat(cost(values), sizes)
        found[place] = alone + cost(values).sum() + np.bincount(shared.indices, change, len(alone))
    return np.maximum(found, 0).T
