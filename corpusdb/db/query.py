"""The user's own SQL."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from corpusdb.db.database import Database
from corpusdb.db.failures import explained
from corpusdb.db.session import Session
from corpusdb.errors import CorpusError

Parameters = Sequence[Any] | Mapping[str, Any]

# Pragmas whose argument says what to look at. Any other's argument is a new value.
_LOOKUPS = {
    *("table_info", "table_xinfo", "table_list", "foreign_key_list", "foreign_key_check"),
    *("index_list", "index_info", "index_xinfo", "integrity_check", "quick_check"),
}


@contextmanager
def open_query(
    database: Database, query: str, parameters: Parameters = (), *, write: bool = False
) -> Iterator[tuple[list[str], Iterator[tuple[Any, ...]]]]:
    """The names of the columns, and the rows as they come."""
    with database.write() if write else database.read() as session:
        # One statement is a transaction of its own, and VACUUM cannot run inside another.
        session.commit()
        with _guarded(database, session, write):
            cursor = session.driver.execute(query, parameters)
            try:
                yield [column[0] for column in cursor.description or ()], cursor
            finally:
                cursor.close()


@contextmanager
def _guarded(database: Database, session: Session, write: bool) -> Iterator[None]:
    driver = session.driver
    # Without a handler, Ctrl-C would wait for the statement's end.
    driver.set_progress_handler(lambda: None, 100_000)
    if not write:
        session.pragma("query_only = ON")
        driver.set_authorizer(_only_looking)
    try:
        with explained(database.path):
            try:
                yield
            except sqlite3.Error as error:
                code = getattr(error, "sqlite_errorcode", None)
                if code == sqlite3.SQLITE_INTERRUPT:
                    raise KeyboardInterrupt from None
                if not write and code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_AUTH):
                    raise CorpusError(
                        "This query would write, and is run read-only. "
                        "To allow it, use the sql command with --write."
                    ) from None
                raise
    except sqlite3.Error as error:
        tables = database.command("sql", "PRAGMA table_list")
        hint = "" if "no such table" not in str(error) else f" List the tables with: {tables}"
        raise CorpusError(f"The query failed: {str(error).rstrip('.')}.{hint}") from None
    finally:
        driver.set_authorizer(None)
        driver.set_progress_handler(None, 0)
        session.pragma("query_only = OFF")
        if driver.in_transaction:
            driver.rollback()


def _only_looking(action: int, name: str | None, argument: str | None, *_: str | None) -> int:
    """Refuses the writes that `query_only` lets by: new files, and settings."""
    sets_pragma = action == sqlite3.SQLITE_PRAGMA and argument and str(name).lower() not in _LOOKUPS
    return (
        sqlite3.SQLITE_DENY if sets_pragma or action == sqlite3.SQLITE_ATTACH else sqlite3.SQLITE_OK
    )
