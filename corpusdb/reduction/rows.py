"""A matrix by rows, in single precision: whole, or a block at a time."""

import json
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, vstack

from corpusdb.db.session import Session
from corpusdb.matrix.loading import CELLS_PER_BLOCK, parse_integers, read_runs
from corpusdb.matrix.stored import Matrix
from corpusdb.progress import progress
from corpusdb.reduction.memory import require_memory
from corpusdb.reduction.points import Dense, Labels

# Below this, starting workers takes longer than reading alone.
_CELLS_FOR_WORKERS = 2_000_000
# A cell, its weighted copy and one more while that is made.
_BYTES_PER_CELL = 16
_GREATEST_LISTED_COUNT = 1_000_000
# The formulas that depend on nothing but the count.
_BY_COUNT = ("count", "presence", "log")

_Cells = tuple[Labels, Dense, Dense]
"""Document ids in rising order, term ids and term frequencies."""


class MatrixRows:
    def __init__(self, matrix: Matrix, jobs: int | None = None) -> None:
        self.matrix, self.jobs = matrix, jobs
        self._whole: csr_array | None = None
        self._by_count = matrix.recipe.formulas[0] in _BY_COUNT and not matrix.recipe.unit_length

    def whole(self) -> csr_array:
        """Read once, then kept."""
        if self._whole is not None:
            return self._whole
        require_memory(
            _BYTES_PER_CELL * self.matrix.nonzeros,
            f"Working on all of the matrix {self.matrix.name!r}",
            "Raise its --min-df, or use cluster --method kohonen, which reads a block at a time.",
        )
        if self._by_count or self.matrix.nonzeros < _CELLS_FOR_WORKERS:
            self._whole = vstack([block for _, block in self.blocks()], format="csr")
        else:
            columns = self.matrix.to_scipy(self.jobs)
            columns.data = columns.data.astype(np.float32)
            self._whole = columns.tocsr()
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
        ids, columns = self.matrix.document_ids[part], self.matrix.columns
        bounds = int(ids[0]), int(ids[-1])
        with self.matrix.read() as session:
            cells = self._read_by_count(session, *bounds) or self._read_by_runs(session, *bounds)
        documents, term_ids, frequencies = cells
        places = columns.of(term_ids)
        values = (frequencies * columns.idf[places]).astype(np.float32)
        kept = (places >= 0) & (values != 0)
        pointers = np.searchsorted(documents[kept], [*ids, ids[-1] + 1]).astype(np.int32)
        block = csr_array((values[kept], places[kept], pointers), (len(ids), len(columns.terms)))
        block.sort_indices()
        return block

    def _read_by_runs(self, session: Session, first: int, last: int) -> _Cells:
        runs = read_runs(session, self.matrix.id, first, last)
        sizes = runs.sizes
        return np.repeat(runs.documents, sizes), runs.term_ids, np.repeat(runs.frequencies, sizes)

    def _read_by_count(self, session: Session, first: int, last: int) -> _Cells | None:
        """Three times as quick, where it can be done: SQL weighs one cell for each whole count."""
        if not self._by_count:
            return None
        matrix = self.matrix
        rows = session.rows(
            "reduce/counts", matrix=matrix.id, counting=matrix.counting_id, first=first, last=last
        )
        if not rows:
            return None
        ids, sizes, terms, listed = zip(*rows, strict=True)
        text = ",".join(listed)
        if "." in text or (counts := parse_integers(text)).max() > _GREATEST_LISTED_COUNT:
            self._by_count = False
            return None
        documents, term_ids = np.repeat(ids, sizes), parse_integers(",".join(terms))
        examples = np.full(counts.max() + 1, -1)
        examples[counts] = np.arange(len(counts))
        found = examples[examples >= 0]
        cells = json.dumps(np.column_stack([documents[found], term_ids[found]]).tolist())
        frequencies = np.zeros(len(examples))
        for count, frequency in session.rows("reduce/frequencies", matrix=matrix.id, cells=cells):
            frequencies[count] = frequency
        return documents, term_ids, frequencies[counts]
