"""Chooses what goes into an exported file, by the file's suffix."""

from pathlib import Path
from typing import Any, Protocol

from corpusdb.atomic import replacing
from corpusdb.db.database import Database
from corpusdb.errors import OptionError
from corpusdb.export.options import ExportOptions
from corpusdb.export.text import TEXT_SUFFIXES, write_text
from corpusdb.formats import write_rows
from corpusdb.matrix.options import MAIN
from corpusdb.matrix.stored import open_matrix
from corpusdb.table import Table

_ARRAY_SUFFIXES = (".mat", ".npz", ".mtx")


class Result(Protocol):
    """A reduction or a clustering."""

    def variables(self) -> dict[str, Any]: ...

    def to_table(self) -> Table: ...


def export(database: Database, path: Path, options: ExportOptions, result: Result | None) -> None:
    """Without a `result`, a matrix or the text."""
    suffix = path.suffix.lower()
    if suffix in _ARRAY_SUFFIXES:
        from corpusdb.export.files import check_target, write_arrays

        check_target(path, compress=options.compress)
        with database.read():
            variables = result.variables() if result else _matrix_variables(database, options)
        write_arrays(path, variables, compress=options.compress)
    elif suffix == ".csv" and result and not options.compress:
        table = result.to_table()
        with replacing(path) as new, new.open("w", encoding="utf-8", newline="") as out:
            write_rows(out, table.columns, table.rows, "csv")
    elif suffix in TEXT_SUFFIXES and not (result or options.matrix or options.compress):
        write_text(database, path)
    else:
        raise OptionError(
            f"Cannot write that to {path}. A matrix goes to .mat (MATLAB, Octave), .npz (SciPy) "
            "or .mtx (Matrix Market); a --reduction or --clustering also to .csv; and the text "
            "to .txt or .jsonl. Only .mat and .npz take --compress."
        )


def _matrix_variables(database: Database, options: ExportOptions) -> dict[str, Any]:
    matrix = open_matrix(database, options.matrix or MAIN)
    return {
        "X": matrix.to_scipy(options.jobs),
        "terms": matrix.terms,
        "documents": matrix.documents,
        "document_ids": matrix.document_ids,
        "idf": matrix.idf,
    }
