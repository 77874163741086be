"""Rows of numbers, dense or sparse, and the arithmetic that reducing and clustering share."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array, issparse

Dense: TypeAlias = NDArray[Any]
Labels: TypeAlias = NDArray[np.int64]
Points: TypeAlias = Any
"""A `Dense` array or a `csr_array`, with one point in each row."""

NUMBERS_PER_STEP = 4_000_000


def steps(length: int, width: int) -> Iterator[slice]:
    """Slices of `length` rows, each with about `NUMBERS_PER_STEP` numbers at this width."""
    size = max(1, NUMBERS_PER_STEP // max(1, width))
    return (slice(start, min(start + size, length)) for start in range(0, length, size))


def dense(points: Points) -> Dense:
    return np.asarray(points.toarray() if issparse(points) else points)


def with_values(rows: csr_array, values: Dense) -> csr_array:
    """Other values in the same cells, whose places are shared unless SciPy might sort them."""
    indices = rows.indices if rows.has_sorted_indices else rows.indices.copy()
    return csr_array((values, indices, rows.indptr), shape=rows.shape)


def squared_lengths(points: Points) -> Dense:
    if issparse(points):
        return np.asarray(with_values(points, np.square(points.data)).sum(axis=1))
    return np.asarray(np.einsum("ij,ij->i", points, points))


def scale_rows(points: Points, factors: Dense) -> Points:
    factors = factors.astype(points.dtype)
    if not issparse(points):
        return points * factors[:, np.newaxis]
    values = np.repeat(factors, np.diff(points.indptr))
    values *= points.data
    return with_values(points, values)


def unit_rows(points: Points) -> Points:
    """Each row at length 1. A row of zeros stays so."""
    lengths = np.sqrt(squared_lengths(points))
    return scale_rows(points, 1 / np.where(lengths > 0, lengths, 1))


def products(points: Points, others: Points) -> Dense:
    """The dot product of every point with every other."""
    if issparse(others) and others.shape[0] * others.shape[1] <= 2 * NUMBERS_PER_STEP:
        others = others.toarray()  # A few dense rows multiply several times faster.
    return dense(points @ others.T)


def membership(labels: Labels, groups: int) -> csr_array:
    """Groups by points, with 1 where the point is in the group. A negative label is in none."""
    return _by_point(labels, groups).tocsr()


def _by_point(labels: Labels, groups: int) -> csc_array:
    placed = labels >= 0
    pointers = np.zeros(len(labels) + 1, np.int32)
    np.cumsum(placed, out=pointers[1:])
    cells = (np.ones(pointers[-1], np.float32), labels[placed].astype(np.int32), pointers)
    return csc_array(cells, shape=(groups, len(labels)))


def group_means(points: Points, labels: Labels, groups: int) -> Points:
    """Sparse if the points are."""
    members = _by_point(labels, groups)
    sums = (members.tocsr() if issparse(points) else members) @ points
    return scale_rows(sums, 1 / np.maximum(np.bincount(members.indices, minlength=groups), 1))


def greatest(values: Dense, count: int) -> Labels:
    """The places of the greatest positive values, in falling order."""
    floor = np.partition(values, -count)[-count] if count < len(values) else 0
    places = np.flatnonzero(values >= floor if floor > 0 else values > 0)
    return places[np.argsort(-values[places], kind="stable")[:count]]
