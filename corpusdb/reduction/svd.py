"""The leading singular vectors of a sparse matrix, by shifted subspace iteration.

This is the method of scikit-learn's `TruncatedSVD`, made faster: single precision, every core in
the sparse products, small Gram matrices in place of LU and QR, and a shift that saves passes.
A matrix that is small, or whose singular values differ too much for that, gets double precision.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from corpusdb.progress import progress
from corpusdb.reduction.memory import require_memory
from corpusdb.reduction.points import Dense, steps

SPARE_VECTORS = 12
# Up to this many rows or columns, the subspace is the whole space, and the answer is exact.
EXACT_SIDE = 300
_FEWEST_COLUMNS_PER_THREAD = 16
# Where the Gram matrix's eigenvalues span more than this, single precision loses the least.
_SINGLE_SPAN = 1e10
# A direction whose square is this small a share of the greatest is the input's rounding.
_ROUNDING = 1e-12


class Decomposition(NamedTuple):
    basis: Dense
    """Terms by components, orthonormal. Fewer than asked for if the matrix has no more."""
    vectors: Dense
    """The rows in that basis."""


class _PrecisionError(Exception):
    pass


def decompose(
    rows: csr_array, mean: Dense | None, components: int, passes: int, seed: int, jobs: int | None
) -> Decomposition:
    """With `mean`, it is subtracted from each row inside the products: the matrix stays sparse."""
    side = min(rows.shape)
    width = side if side <= EXACT_SIDE else min(side, components + SPARE_VECTORS)
    threads, rng = jobs or os.cpu_count() or 1, np.random.default_rng(seed)

    def iterate(precision: type[np.floating]) -> tuple[Dense, Dense]:
        require_memory(
            3 * np.dtype(precision).itemsize * width * sum(rows.shape) + 40 * width**2,
            f"Finding {components:,} components",
            "Ask for fewer --components or less --variance, or use --method frequency.",
        )
        centred = _Centred(rows.astype(precision, copy=False), mean, threads)
        return _iterate(centred, width, 2 if width == side else passes, rng)

    try:
        return _rotate(*iterate(np.float64 if width == side else np.float32), components)
    except _PrecisionError:
        return _rotate(*iterate(np.float64), components)


def _rotate(right: Dense, image: Dense, components: int) -> Decomposition:
    """The best components within the span of `right`."""
    to_orthonormal = _orthonormaliser(right)
    squares, axes = np.linalg.eigh(to_orthonormal.T @ _gram(image) @ to_orthonormal)
    axes = axes[:, squares > _ROUNDING * squares.max(initial=0)][:, ::-1][:, :components]
    rotation = (to_orthonormal @ axes).astype(right.dtype)
    basis, vectors = ((side @ rotation).astype(np.float32, copy=False) for side in (right, image))
    # A component's sign is arbitrary: make its weightiest term positive.
    signs = np.where(basis.max(axis=0) >= -basis.min(axis=0), 1, -1).astype(np.float32)
    basis *= signs
    vectors *= signs
    return Decomposition(basis, vectors)


class _Centred(NamedTuple):
    rows: csr_array
    mean: Dense | None
    threads: int

    def there_and_back(self, left: Dense) -> tuple[Dense, Dense]:
        """The transposed matrix times `left`, and the matrix times that."""
        # Centring the rows, or the columns that they are multiplied by, comes to the same.
        if self.mean is not None:
            left -= left.mean(axis=0, dtype=np.float64).astype(left.dtype)
        right = _multiply(self.rows.T, left, self.threads)
        if right.dtype == np.float64:
            right = right @ _orthonormaliser(right)
        image = _multiply(self.rows, right, self.threads)
        if self.mean is not None:
            image -= self.mean.astype(right.dtype) @ right
        return right, image


def _iterate(
    matrix: _Centred, width: int, passes: int, rng: np.random.Generator
) -> tuple[Dense, Dense]:
    """Columns that nearly span the leading right singular vectors, and the matrix times them."""
    precision = matrix.rows.dtype
    left, shift = rng.standard_normal((matrix.rows.shape[0], width), precision), 0.0
    with progress("Reducing", passes, "passes") as advance:
        for done in range(passes - 1):
            image = matrix.there_and_back(left)[1]
            advance(1)
            if done and precision == np.float32:
                # By half the subspace's least eigenvalue: what is outside shrinks faster.
                shift = max(shift, float(np.linalg.eigvalsh(left.T @ image)[0]) / 2)
                image -= shift * left
            left = image @ _orthonormaliser(image).astype(precision)
        return matrix.there_and_back(left)


def _multiply(sparse: csr_array | csc_array, factor: Dense, threads: int) -> Dense:
    """Each thread takes some columns, so the sums do not depend on the number of threads."""
    width = factor.shape[1]
    threads = max(1, min(threads, width // _FEWEST_COLUMNS_PER_THREAD))
    if threads == 1:
        return np.asarray(sparse @ factor)
    product = np.empty((sparse.shape[0], width), factor.dtype)

    def fill(part: int) -> None:
        columns = slice(part * width // threads, (part + 1) * width // threads)
        product[:, columns] = sparse @ factor[:, columns]

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(fill, range(threads)))
    return product


def _gram(vectors: Dense) -> Dense:
    gram = np.zeros((vectors.shape[1],) * 2)
    for part in steps(len(vectors), 16 * vectors.shape[1]):
        block = vectors[part].astype(np.float64)
        gram += block.T @ block
    return gram


def _orthonormaliser(vectors: Dense) -> Dense:
    """What to multiply by for orthonormal columns, leaving out those that add no direction."""
    squares, axes = np.linalg.eigh(_gram(vectors))
    if vectors.dtype == np.float32 and squares[0] * _SINGLE_SPAN <= squares[-1]:
        raise _PrecisionError
    kept = squares > _ROUNDING / 10 * squares.max(initial=0)
    return np.asarray(axes[:, kept] / np.sqrt(squares[kept]))
