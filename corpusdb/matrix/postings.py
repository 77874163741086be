"""A matrix by term, kept in the database, so that a query reads only its own terms."""

import json
import threading
from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusdb.db.prepared import ensure_prepared
from corpusdb.db.session import Session
from corpusdb.matrix.stored import Matrix
from corpusdb.progress import progress

CACHED_CELLS = 40_000_000
CELLS_PER_STEP = 2_000_000
# A term in the cache costs about as much memory as this many cells.
_CELLS_PER_ENTRY = 40


class Posting(NamedTuple):
    document_ids: NDArray[np.int32]
    """Rising."""
    weights: NDArray[np.float64]
    """The term's cells, each divided by its row's Euclidean length. They have its idf's sign."""


_EMPTY = Posting(np.zeros(0, np.int32), np.zeros(0))


class Postings:
    """Makes the index if it is missing, and keeps the terms last read in memory."""

    def __init__(self, matrix: Matrix) -> None:
        prepare_postings(matrix)
        self.matrix = matrix
        self._cache: OrderedDict[int, tuple[Posting, float]] = OrderedDict()
        self._cached_cells = 0
        self._threads = threading.Lock()

    def read(self, term_ids: Iterable[int]) -> list[Posting]:
        """In the order asked. A term without a column, or whose idf is 0, has an empty posting."""
        return [posting for posting, _ in self.read_with_peaks(term_ids)]

    def read_with_peaks(self, term_ids: Iterable[int]) -> list[tuple[Posting, float]]:
        """Each posting with its greatest absolute weight."""
        wanted = list(map(int, term_ids))
        with self.matrix.read() as session, self._threads:
            self._load(session, set(wanted).difference(self._cache))
            for term in wanted:
                self._cache.move_to_end(term)
            found = [self._cache[term] for term in wanted]
            while self._cached_cells > CACHED_CELLS:
                posting, _ = self._cache.popitem(last=False)[1]
                self._cached_cells -= len(posting.weights) + _CELLS_PER_ENTRY
        return found

    def _load(self, session: Session, terms: set[int]) -> None:
        if not terms:
            return
        rows = session.rows("postings/read", matrix=self.matrix.id, terms=json.dumps(list(terms)))
        self._cache.update(dict.fromkeys(terms, (_EMPTY, 0.0)))
        self._cached_cells += len(terms) * _CELLS_PER_ENTRY
        for term, documents, packed in rows:
            weights = np.frombuffer(packed, "<f8")
            peak = float(max(weights.max(), -weights.min()))
            self._cache[term] = Posting(np.frombuffer(documents, "<i4"), weights), peak
            self._cached_cells += len(weights)


def prepare_postings(matrix: Matrix) -> None:
    # The trigger matrix_postings_deleted knows this name.
    name = f"term index of {matrix.name}"
    ensure_prepared(
        matrix.database, name, matrix.id, ["postings"], lambda session: _build(session, matrix)
    )


def _build(session: Session, matrix: Matrix) -> None:
    cells = matrix.to_scipy()
    steps = [slice(start, start + CELLS_PER_STEP) for start in range(0, cells.nnz, CELLS_PER_STEP)]
    squares = np.zeros(matrix.shape[0])
    for step in steps:
        np.add.at(squares, cells.indices[step], cells.data[step] ** 2)
    lengths = np.sqrt(squares)
    for step in steps:
        cells.data[step] /= lengths[cells.indices[step]]
        cells.indices[step] = matrix.document_ids[cells.indices[step]]
    documents, weights = (
        cells.indices.astype("<i4", copy=False),
        cells.data.astype("<f8", copy=False),
    )

    session.run("postings/clear", matrix=matrix.id)
    sizes = np.diff(cells.indptr)
    columns = np.argsort(matrix.columns.term_ids)
    columns = columns[sizes[columns] > 0]
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes[columns]) // CELLS_PER_STEP)) + 1
    with progress("Indexing terms", cells.nnz, "cells") as advance:
        for block in np.split(columns, cuts):
            terms = matrix.columns.term_ids[block].tolist()
            spans = map(slice, cells.indptr[block].tolist(), cells.indptr[block + 1].tolist())
            session.run_many(
                "postings/add",
                (
                    (matrix.id, term, documents[span].tobytes(), weights[span].tobytes())
                    for term, span in zip(terms, spans, strict=True)
                ),
            )
            session.commit()
            advance(int(sizes[block].sum()))
