"""Chooses what goes into an exported file."""

from pathlib import Path

from corpusdb.db.database import Database
from corpusdb.export.options import ExportOptions
from corpusdb.matrix.stored import open_matrix


def export(database: Database, path: Path, options: ExportOptions) -> None:
    from corpusdb.export.files import check_target, write_arrays

    check_target(path, compress=options.compress)
    with database.read():
        matrix = open_matrix(database, options.matrix)
        variables = {
            "X": matrix.to_scipy(options.jobs),
            "terms": matrix.terms,
            "documents": matrix.documents,
            "document_ids": matrix.document_ids,
            "idf": matrix.idf,
        }
    write_arrays(path, variables, compress=options.compress)
