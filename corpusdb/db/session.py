"""One connection, and the named statements that run on it."""

import itertools
import math
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlalchemy import Connection, CursorResult, NullPool, create_engine, event

from corpusdb.db.statements import Trace, split_script, statement

T = TypeVar("T")

# How long to wait for a lock that a reader or another program holds.
BUSY_SECONDS = 20
_ROWS_PER_INSERT = 100
_MATH: dict[str, Callable[..., float]] = {"ln": math.log, "sqrt": math.sqrt, "pow": math.pow}


class Session:
    """Runs the statements of `sql/` by name. A transaction opens with the first of them."""

    def __init__(self, uri: str, trace: Trace | None = None) -> None:
        engine = create_engine("sqlite://", creator=lambda: _connect(uri), poolclass=NullPool)
        # Left to itself the driver begins late, and would not roll back a change of schema.
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        # SQLAlchemy would drop the connection on Ctrl-C, which SQLite's survives.
        event.listen(engine, "handle_error", lambda error: setattr(error, "is_disconnect", False))
        self.connection: Connection = engine.connect()
        self.trace = trace

    @property
    def driver(self) -> sqlite3.Connection:
        """For what must happen outside a transaction, and for SQLite's own features."""
        driver = self.connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        return driver

    def run(self, name: str, /, **values: Any) -> int:
        """Returns how many rows the statement changed."""
        changed = self._execute(name, values, lambda result: result.rowcount)
        # The driver does not count for a statement that begins with WITH.
        return changed if changed >= 0 else self.driver.execute("SELECT changes()").fetchone()[0]

    def run_many(self, name: str, rows: Iterable[Sequence[Any]]) -> None:
        if tuples := list(rows):
            self._execute(name, tuples, lambda result: None)

    def insert_many(self, name: str, rows: Iterable[Sequence[Any]]) -> None:
        """As `run_many`, but quicker: the row after VALUES, which must come last, is repeated."""
        values = list(itertools.chain.from_iterable(rows))
        row = statement(name).rpartition("VALUES")[2]
        width = row.count("?")
        step = width * _ROWS_PER_INSERT
        whole = len(values) - len(values) % step
        if whole:
            groups = [tuple(values[start : start + step]) for start in range(0, whole, step)]
            self._execute(name, groups, lambda result: None, f",{row}" * (_ROWS_PER_INSERT - 1))
        self.run_many(
            name, (tuple(values[at : at + width]) for at in range(whole, len(values), width))
        )

    def run_script(self, name: str) -> None:
        """For the few files that define working tables, and so hold several statements."""
        for text in split_script(statement(name)):
            self.connection.exec_driver_sql(text)

    def rows(self, name: str, /, **values: Any) -> Sequence[Any]:
        """Rows that are tuples, and have the columns' names as attributes too."""
        return self._execute(name, values, lambda result: result.all())

    def row(self, name: str, /, **values: Any) -> Any:
        """The first row, or None."""
        return self._execute(name, values, lambda result: result.first())

    def column(self, name: str, /, **values: Any) -> list[Any]:
        return self._execute(name, values, lambda result: list(result.scalars().all()))

    def value(self, name: str, /, **values: Any) -> Any:
        """The first row's first value, or None."""
        return self._execute(name, values, lambda result: result.scalar())

    def chunks(self, name: str, size: int, /, **values: Any) -> Iterator[Sequence[Any]]:
        """The rows, a few at a time. Do not commit before the last."""
        with self._execute(name, values, lambda result: result) as result:
            yield from result.partitions(size)

    def pragma(self, text: str) -> Any:
        rows = self.driver.execute(f"PRAGMA {text}").fetchall()
        return rows[0][0] if rows else None

    @contextmanager
    def scanning(self) -> Iterator[None]:
        """For pages that are read once: filling a large cache with them only takes time."""
        usual = self.pragma("cache_size")
        self.pragma("cache_size = 100")
        try:
            yield
        finally:
            self.pragma(f"cache_size = {usual}")

    @contextmanager
    def attached(self, schema: str, image: bytes | None = None) -> Iterator[None]:
        """A private database in memory, empty or from `serialize`. Commits before and after."""
        self.commit()
        self.driver.execute("ATTACH ':memory:' AS ?", (schema,))
        try:
            if image is not None:
                self.driver.deserialize(image, name=schema)
            yield
            self.commit()
        finally:
            self.rollback()
            self.driver.execute("DETACH ?", (schema,))

    def commit(self) -> None:
        self.connection.commit()

    def rollback(self) -> None:
        self.connection.rollback()

    def close(self) -> None:
        self.connection.close()

    def _execute(
        self, name: str, values: Any, fetch: Callable[[CursorResult[Any]], T], more: str = ""
    ) -> T:
        started = time.perf_counter()
        result = fetch(self.connection.exec_driver_sql(statement(name) + more, values))
        if self.trace:
            self.trace.show(name, time.perf_counter() - started)
        return result


def _connect(uri: str) -> sqlite3.Connection:
    driver = sqlite3.connect(
        uri, uri=True, isolation_level=None, timeout=BUSY_SECONDS, check_same_thread=False
    )
    if not driver.execute("SELECT sqlite_compileoption_used('ENABLE_MATH_FUNCTIONS')").fetchone()[
        0
    ]:
        for name, function in _MATH.items():
            driver.create_function(name, -1, function, deterministic=True)
    return driver
