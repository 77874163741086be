"""From SQL to SciPy: blocks of coordinates, written straight into their places in CSC."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from corpusdb.db.database import Database
from corpusdb.db.session import Session
from corpusdb.errors import StaleError
from corpusdb.progress import progress
from corpusdb.workers import Workers

if TYPE_CHECKING:
    from scipy.sparse import csc_array, csr_array

    from corpusdb.matrix.stored import Matrix

CELLS_PER_BLOCK = 500_000


class Columns(NamedTuple):
    terms: list[str]
    term_ids: NDArray[np.int64]
    idf: NDArray[np.float64]
    documents: NDArray[np.int64]
    places: NDArray[np.int32]
    """By term id: its column, or -1. The last entry stands for every greater id."""

    def of(self, term_ids: NDArray[np.int64] | NDArray[np.int32]) -> NDArray[np.int32]:
        return self.places.take(term_ids, mode="clip")


class Cells(NamedTuple):
    """Weighted cells in coordinate form, by rising row."""

    rows: NDArray[np.int64]
    term_ids: NDArray[np.int64]
    values: NDArray[np.float64]


class Runs(NamedTuple):
    """A run is the terms that one document has equally often. They share one term frequency."""

    documents: NDArray[np.int64]
    frequencies: NDArray[np.float64]
    sizes: NDArray[np.int64]
    term_ids: NDArray[np.int32]


def parse_integers(listed: str | None) -> NDArray[np.int64]:
    """What `group_concat` wrote. That is several times quicker than a row for each number."""
    return np.fromstring(listed or "", np.int64, sep=",")


def read_columns(session: Session, matrix: int) -> Columns:
    names, *numbers = session.row("load/columns", matrix=matrix)
    terms = orjson.loads(names)
    order = sorted(range(len(terms)), key=terms.__getitem__)
    term_ids, documents = (parse_integers(listed)[order] for listed in numbers)
    # Text would round an idf. It depends on the document frequency alone, so there are few.
    known, idf = zip(*session.rows("load/idf", matrix=matrix), strict=True)
    places = np.full(term_ids.max() + 2, -1, np.int32)
    places[term_ids] = np.arange(len(terms))
    weights = np.array(idf, np.float64)[np.searchsorted(known, documents)]
    return Columns([terms[place] for place in order], term_ids, weights, documents, places)


def read_runs(session: Session, matrix: int, first: int, last: int) -> Runs:
    rows = session.rows("load/runs", matrix=matrix, first=first, last=last)
    documents, frequencies, sizes, terms = zip(*rows, strict=True) if rows else ((),) * 4
    return Runs(
        np.array(documents, np.int64),
        np.array(frequencies, np.float64),
        np.array(sizes, np.int64),
        parse_integers(",".join(terms)).astype(np.int32),
    )


def as_csr(cells: Cells, rows: int, columns: Columns) -> "csr_array":
    from scipy.sparse import csr_array

    coordinates = (cells.rows.astype(np.int32), columns.of(cells.term_ids))
    return csr_array((cells.values, coordinates), shape=(rows, len(columns.terms)))


def load_csc(matrix: "Matrix", workers: Workers) -> "csc_array":
    with matrix.read() as session, progress("Loading", matrix.nonzeros, "cells") as advance:
        tasks = list(_blocks(session, matrix))
        blocks = workers.map(_read_block, tasks)
        # Workers are reading by now, so these come free.
        from scipy.sparse import csc_array

        columns, document_ids = matrix.columns, matrix.document_ids
        index_type = np.int32 if matrix.nonzeros < 2**31 else np.int64
        pointers = np.concatenate([[0], np.cumsum(columns.documents)]).astype(index_type)
        rows, values = np.empty(matrix.nonzeros, index_type), np.empty(matrix.nonzeros)
        free = pointers[:-1].astype(np.int64)
        for runs in blocks:
            block = _by_column(runs, document_ids, columns)
            sizes = np.diff(block.indptr)
            places = np.repeat(free - block.indptr[:-1], sizes) + np.arange(block.nnz)
            rows[places], values[places] = block.indices, block.data * np.repeat(columns.idf, sizes)
            free += sizes
            advance(block.nnz)
    if not np.array_equal(free, pointers[1:]):
        raise StaleError(f"The matrix {matrix.name!r} changed while it was read. Try again.")
    loaded = csc_array((values, rows, pointers), shape=matrix.shape, copy=False)
    loaded.eliminate_zeros()
    return loaded


def _by_column(runs: Runs, document_ids: NDArray[np.int64], columns: Columns) -> "csc_array":
    from scipy.sparse import coo_array

    places = columns.of(runs.term_ids)
    kept = places >= 0
    rows = np.repeat(np.searchsorted(document_ids, runs.documents).astype(np.int32), runs.sizes)
    frequencies = np.repeat(runs.frequencies, runs.sizes)
    shape = (len(document_ids), len(columns.terms))
    return coo_array((frequencies[kept], (rows[kept], places[kept])), shape=shape).tocsc()


def _blocks(session: Session, matrix: "Matrix") -> Iterator[tuple[Path, bool, int, int, int]]:
    ids = matrix.document_ids
    sizes = parse_integers(session.value("load/document_sizes", matrix=matrix.id))
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // CELLS_PER_BLOCK)) + 1
    database = matrix.database
    for block in np.split(ids, cuts):
        yield database.location, bool(database.trace), matrix.id, int(block[0]), int(block[-1])


def _read_block(task: tuple[Path, bool, int, int, int]) -> Runs:
    path, trace, *block = task
    with closing(Database(path, trace=trace)) as database, database.read() as session:
        return read_runs(session, *block)
