"""Indexes and models that are made on first use."""

import re
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from corpusdb.db.database import CannotWriteError, Database
from corpusdb.db.session import Session
from corpusdb.errors import CorpusWarning


def ensure_prepared(
    database: Database,
    name: str,
    version: str | int,
    tables: Sequence[str],
    build: Callable[[Session], None],
) -> None:
    """Run `build` unless `name` is there at this `version`.

    `build` replaces its own rows in `tables`, and writes nowhere else. Where the file cannot be
    written, temporary tables of the same names hide the file's for this connection, so the same
    statements fill and read them. Such tables must hold nothing but what can be prepared again.
    """
    version = str(version)
    with database.read() as session, ExitStack() as stack:
        hidden = set(session.column("db/temporary_tables")).issuperset(tables)
        if _stored_version(session, name, temporary=hidden) == version:
            return
        if not hidden:
            try:
                stack.enter_context(database.write())
            except CannotWriteError as error:
                cause = str(error).rpartition(". ")[0] or str(error)
                notice = f"{cause}, so the {name} goes to temporary storage for this run."
                warnings.warn(notice, CorpusWarning, stacklevel=2)
                _hide(session, tables)
                hidden = True
        # `build` may commit on its way, so until it ends the index must count as absent.
        _store_version(session, name, "", temporary=hidden)
        build(session)
        _store_version(session, name, version, temporary=hidden)
        session.commit()


def _stored_version(session: Session, name: str, *, temporary: bool) -> str | None:
    found: str | None = session.value("db/prepared_version", name=_key(name, temporary))
    return found


def _store_version(session: Session, name: str, version: str, *, temporary: bool) -> None:
    session.run("db/set_prepared_version", name=_key(name, temporary), version=version)


def _key(name: str, temporary: bool) -> str:
    return f"temporary {name}" if temporary else name


def _hide(session: Session, tables: Sequence[str]) -> None:
    present = set(session.column("db/temporary_tables"))
    for definition in session.rows("db/schema"):
        if definition.tbl_name in {"prepared", *tables} - present and definition.type != "trigger":
            text = re.sub(r"\b(TABLE|INDEX) ", r"\1 temp.", definition.sql, count=1)
            session.connection.exec_driver_sql(text)
    if "prepared" not in present:
        session.run("db/copy_prepared")
