"""SQLite's failures that are the user's to mend, as messages."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from corpusdb.errors import CorpusError

_RESUME = "What was committed is safe: make room, then run the same command again."
_MESSAGES = {
    sqlite3.SQLITE_NOTADB: "{} is not a corpusdb database. The database comes first on the line.",
    sqlite3.SQLITE_CORRUPT: "{} is damaged. Restore it from a copy, or build a new one.",
    sqlite3.SQLITE_CANTOPEN: "Cannot open {}. Check the path, and your permissions there.",
    sqlite3.SQLITE_READONLY: "{} is read-only. Copy it to a place that you can write to.",
    sqlite3.SQLITE_BUSY: "{} is locked by another program. Close that, then try again.",
    sqlite3.SQLITE_FULL: "The disk of {}, or of temporary files (TMPDIR), is full. " + _RESUME,
    sqlite3.SQLITE_IOERR: "A disk error on {}; the disk or your quota may be full. " + _RESUME,
}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        primary_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if primary_code not in _MESSAGES:
            raise
        raise CorpusError(_MESSAGES[primary_code].format(path)) from error
