"""A matrix by rows, in single precision: whole, or a block at a time."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, vstack

from corpusdb.matrix.loading import CELLS_PER_BLOCK, read_blocks, read_rows, weighted
from corpusdb.matrix.stored import Matrix
from corpusdb.progress import progress
from corpusdb.reduction.memory import require_memory
from corpusdb.reduction.points import Dense
from corpusdb.workers import Workers

# A cell, its weighted copy and one more while that is made.
_BYTES_PER_CELL = 16


class MatrixRows:
    def __init__(self, matrix: Matrix, jobs: int | None = None) -> None:
        self.matrix, self.jobs = matrix, jobs
        self._whole: csr_array | None = None

    def whole(self) -> csr_array:
        """Read once, then kept."""
        if self._whole is not None:
            return self._whole
        require_memory(
            _BYTES_PER_CELL * self.matrix.nonzeros,
            f"Working on all of the matrix {self.matrix.name!r}",
            "Raise its --min-df, or use cluster --method kohonen, which reads a block at a time.",
        )
        blocks = read_blocks(self.matrix, Workers(self.jobs))
        self._whole = vstack([_compact(block) for _, block in blocks], format="csr")
        return self._whole

    def blocks(self, wanted: Dense | None = None) -> Iterator[tuple[slice, csr_array]]:
        """Blocks of rows with their places: all of them, or those that have a `wanted` row."""
        count = self.matrix.shape[0]
        size = max(1, CELLS_PER_BLOCK * count // self.matrix.nonzeros)
        with progress("Loading", count, "rows") as advance:
            for first in range(0, count, size):
                part = slice(first, min(first + size, count))
                if wanted is None or wanted[part].any():
                    yield part, self._read(part) if self._whole is None else self._whole[part]
                advance(part.stop - first)

    def sample(self, size: int, rng: np.random.Generator) -> csr_array:
        """About `size` rows, from all over the matrix."""
        count = self.matrix.shape[0]
        if count <= size:
            return self.whole()
        # Short runs take few queries, and hold little of any order that the corpus has.
        run = max(1, size // 2000)
        starts = np.sort(rng.choice(count // run, size // run, replace=False)) * run
        return vstack([self._read(slice(start, start + run)) for start in starts], format="csr")

    def _read(self, part: slice) -> csr_array:
        matrix, ids = self.matrix, self.matrix.document_ids[part]
        with matrix.read() as session:
            rows = read_rows(session, matrix.id, matrix.recipe, int(ids[0]), int(ids[-1]))
        return _compact(weighted(rows, ids, matrix.columns))


def _compact(block: csr_array) -> csr_array:
    block.data = block.data.astype(np.float32)
    block.eliminate_zeros()
    block.sort_indices()
    return block
