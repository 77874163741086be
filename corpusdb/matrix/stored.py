"""A stored matrix, as Python sees it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

from corpusdb.db.database import Database
from corpusdb.db.session import Session
from corpusdb.errors import CorpusError, StaleError
from corpusdb.matrix.lexicon import stored_chain
from corpusdb.matrix.options import MAIN, MatrixRecipe
from corpusdb.text.filters.chain import Chain
from corpusdb.workers import Workers

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from scipy.sparse import csc_array, csr_array

    from corpusdb.matrix.loading import Columns
    from corpusdb.matrix.vectorizing import Vectorizer


class Matrix:
    """Documents by terms. Rows are in reading order, and columns in the order of code points."""

    def __init__(self, database: Database, row: Any) -> None:
        self.database = database
        self.id: int = row.id
        self.name: str = row.name
        self.recipe = MatrixRecipe.from_json(row.recipe)
        self.shape: tuple[int, int] = (row.documents, row.terms)
        self.nonzeros: int = row.nonzeros
        self.report: dict[str, Any] = json.loads(row.report)
        self.counting_id: int = row.counting_id
        self.lexicon_id: int = row.lexicon_id

    def __repr__(self) -> str:
        documents, terms = self.shape
        return f"<Matrix {self.name!r}: {documents:,} {self.recipe.level}s by {terms:,} terms>"

    @cached_property
    def terms(self) -> list[str]:
        """The columns' labels."""
        return self.columns.terms

    @property
    def idf(self) -> "NDArray[np.float64]":
        return self.columns.idf

    @cached_property
    def document_ids(self) -> "NDArray[np.int64]":
        """The rows' labels: ids of articles, sections, paragraphs or sentences, by the level."""
        from corpusdb.integers import parse_integers

        with self.read() as session:
            return parse_integers(session.value("load/document_ids", matrix=self.id))

    @cached_property
    def documents(self) -> list[str]:
        """The title of each row's article."""
        with self.read() as session:
            return session.column("load/titles", matrix=self.id)

    @cached_property
    def columns(self) -> "Columns":
        from corpusdb.matrix.loading import read_columns

        with self.read() as session:
            return read_columns(session, self.id)

    @cached_property
    def chain(self) -> Chain:
        """The filters, with the files that they read when the matrix was built."""
        with self.read() as session:
            return stored_chain(session, self.lexicon_id)

    @cached_property
    def vectorizer(self) -> "Vectorizer":
        from corpusdb.matrix.vectorizing import Vectorizer

        return Vectorizer(self)

    def to_scipy(self, jobs: int | None = None) -> "csc_array":
        """The weighted matrix."""
        from corpusdb.matrix.loading import load_csc

        return load_csc(self, Workers(jobs))

    def vectorize(
        self, texts: Iterable[str | Sequence[str]], language: str | None = None
    ) -> "csr_array":
        """New texts as rows of the same space. A text may also come as a list of its sentences."""
        from corpusdb.matrix.loading import as_csr

        texts = [texts] if isinstance(texts, str) else list(texts)
        return as_csr(self.vectorizer.cells(texts, language), len(texts), self.columns)

    def language_of(self, text: str) -> str:
        """Which of the corpus's languages new text is read as. If in doubt, the commonest."""
        languages: list[str] = self.report["languages"]
        if len(languages) > 1:
            from corpusdb.text.detect import detect_language

            if (detected := detect_language(text)) in languages:
                return detected
        return languages[0]

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A session in which this matrix is known to be current."""
        with self.database.read() as session:
            if _current(self.database, self.name).id != self.id:
                raise StaleError(
                    f"The matrix {self.name!r} was rebuilt. Get it again with corpus.matrix()."
                )
            yield session


def open_matrix(database: Database, name: str = MAIN) -> Matrix:
    return Matrix(database, _current(database, name))


def find_matrix(database: Database, name: str) -> Any:
    """A matrix's row, stale or not."""
    with database.read() as session:
        if row := session.row("matrix/find", name=name):
            return row
        names = ", ".join(session.column("matrix/names"))
    build = database.command("matrix", *(() if name == MAIN else ("--name", name)))
    others = f" It has: {names}." if names else ""
    raise CorpusError(f"{database.path} has no matrix {name!r}.{others} Build it with: {build}")


def stale_error(database: Database, name: str, cause: str) -> StaleError:
    refresh = database.command("matrix", "--name", name, "--refresh")
    return StaleError(f"The matrix {name!r} is stale: {cause}. Refresh it with: {refresh}")


def _current(database: Database, name: str) -> Any:
    row = find_matrix(database, name)
    if row.is_stale:
        raise stale_error(database, name, "the text has changed since it was built")
    return row
