"""The leading singular vectors of a sparse matrix, by shifted subspace iteration.

This is the method of scikit-learn's `TruncatedSVD`, made faster: single precision, every core in
the sparse products, small Gram matrices in place of LU and QR, and a shift that saves passes.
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
# Single precision cannot tell a direction from rounding once its share of the squares is this.
_ROUNDING = 1e-11


class Decomposition(NamedTuple):
    basis: Dense
    """Terms by components, orthonormal. Fewer than asked for if the matrix has no more."""
    vectors: Dense
    """The rows in that basis."""


def decompose(
    rows: csr_array, mean: Dense | None, components: int, passes: int, seed: int, jobs: int | None
) -> Decomposition:
    """With `mean`, it is subtracted from each row inside the products: the matrix stays sparse."""
    side = min(rows.shape)
    width = side if side <= EXACT_SIDE else min(side, components + SPARE_VECTORS)
    require_memory(
        12 * width * sum(rows.shape) + 40 * width**2,
        f"Finding {components:,} components",
        "Ask for fewer --components or less --variance, or use --method frequency.",
    )
    if width == side:
        passes = 2
    threads = jobs or os.cpu_count() or 1
    left = np.random.default_rng(seed).standard_normal((rows.shape[0], width), np.float32)
    shift = 0.0
    with progress("Reducing", passes, "passes") as advance:
        for done in range(1, passes + 1):
            right = _multiply(rows.T, left, threads)
            if mean is not None:
                _subtract_outer(right, mean, left.sum(axis=0, dtype=np.float64))
            image = _multiply(rows, right, threads)
            if mean is not None:
                image -= mean @ right
            if done < passes:
                if done > 1 and left.shape[1]:
                    # By half the subspace's least eigenvalue: what is outside shrinks faster.
                    shift = max(shift, float(np.linalg.eigvalsh(left.T @ image)[0]) / 2)
                    image -= shift * left
                left = image @ _orthonormaliser(image).astype(np.float32)
                del right
            advance(1)

    to_orthonormal = _orthonormaliser(right)
    squares, axes = np.linalg.eigh(to_orthonormal.T @ _gram(image) @ to_orthonormal)
    axes = axes[:, squares > _ROUNDING * squares.max(initial=0)][:, ::-1][:, :components]
    rotation = (to_orthonormal @ axes).astype(np.float32)
    basis, vectors = right @ rotation, image @ rotation
    # A component's sign is arbitrary: make its weightiest term positive.
    signs = np.where(basis.max(axis=0) >= -basis.min(axis=0), 1, -1).astype(np.float32)
    basis *= signs
    vectors *= signs
    return Decomposition(basis, vectors)


def _multiply(sparse: csr_array | csc_array, factor: Dense, threads: int) -> Dense:
    """Each thread takes some columns, so the sums do not depend on the number of threads."""
    width = factor.shape[1]
    threads = max(1, min(threads, width // _FEWEST_COLUMNS_PER_THREAD))
    if threads == 1:
        return np.asarray(sparse @ factor)
    product = np.empty((sparse.shape[0], width), np.float32)

    def fill(part: int) -> None:
        columns = slice(part * width // threads, (part + 1) * width // threads)
        product[:, columns] = sparse @ factor[:, columns]

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(fill, range(threads)))
    return product


def _subtract_outer(target: Dense, column: Dense, row: Dense) -> None:
    row = row.astype(np.float32)
    for part in steps(*target.shape):
        target[part] -= np.outer(column[part], row)


def _gram(vectors: Dense) -> Dense:
    gram = np.zeros((vectors.shape[1],) * 2)
    for part in steps(len(vectors), 16 * vectors.shape[1]):
        block = vectors[part].astype(np.float64)
        gram += block.T @ block
    return gram


def _orthonormaliser(vectors: Dense) -> Dense:
    """What to multiply by for orthonormal columns, leaving out those that add no direction."""
    squares, axes = np.linalg.eigh(_gram(vectors))
    kept = squares > _ROUNDING**1.25 * squares.max(initial=0)
    return np.asarray(axes[:, kept] / np.sqrt(squares[kept]))
