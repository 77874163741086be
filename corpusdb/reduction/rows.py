"""A matrix by rows, in single precision: whole, or a block at a time."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, vstack

from corpusdb.matrix.loading import CELLS_PER_BLOCK, Cells, as_csr, read_runs
from corpusdb.matrix.stored import Matrix
from corpusdb.progress import progress
from corpusdb.reduction.points import Dense

# Below this, starting workers takes longer than reading alone.
_CELLS_FOR_WORKERS = 1_500_000


class MatrixRows:
    def __init__(self, matrix: Matrix, jobs: int | None = None) -> None:
        self.matrix, self.jobs = matrix, jobs
        self._whole: csr_array | None = None

    def whole(self) -> csr_array:
        """Read once, then kept."""
        if self._whole is None:
            jobs = self.jobs if self.matrix.nonzeros > _CELLS_FOR_WORKERS else 1
            columns = self.matrix.to_scipy(jobs)
            columns.data = columns.data.astype(np.float32)
            self._whole = columns.tocsr()
        return self._whole

    def blocks(self, wanted: Dense | None = None) -> Iterator[tuple[slice, csr_array]]:
        """Blocks of rows with their places: all of them, or those that have a `wanted` row."""
        count = self.matrix.shape[0]
        size = max(1, CELLS_PER_BLOCK * count // self.matrix.nonzeros)
        with progress("Reading", count, "rows") as advance:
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
        run = max(1, size // 4000)
        starts = np.sort(rng.choice(count // run, size // run, replace=False)) * run
        return vstack([self._read(slice(start, start + run)) for start in starts], format="csr")

    def _read(self, part: slice) -> csr_array:
        ids, columns = self.matrix.document_ids[part], self.matrix.columns
        with self.matrix.read() as session:
            runs = read_runs(session, self.matrix.id, int(ids[0]), int(ids[-1]))
        places = columns.of(runs.term_ids)
        values = np.repeat(runs.frequencies, runs.sizes) * columns.idf[places]
        rows = np.repeat(np.searchsorted(ids, runs.documents), runs.sizes)
        kept = (places >= 0) & (values != 0)
        cells = Cells(rows[kept], runs.term_ids[kept], values[kept])
        return as_csr(cells, len(ids), columns).astype(np.float32)
