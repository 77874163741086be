"""Joins each command to the indexes that it reads, and keeps them open between calls."""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

import numpy as np

from corpusdb.db.database import Database
from corpusdb.errors import OptionError
from corpusdb.explore import association, concordance, frequency, neighbours, search, showing
from corpusdb.explore.index import Index, Indexes
from corpusdb.explore.options import (
    CollocationOptions,
    FreqOptions,
    KeywordOptions,
    KwicOptions,
    Layer,
    Listing,
    SearchOptions,
    ShowOptions,
    SimilarOptions,
)
from corpusdb.explore.ranking import Ranker
from corpusdb.explore.scope import Members, Scope, select
from corpusdb.explore.titles import find_article, find_articles
from corpusdb.table import Table

if TYPE_CHECKING:
    from corpusdb.matrix.postings import Postings


class Explorer:
    """In each method, `members` are those of the cluster that the options name."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._indexes = Indexes(database)
        self._rankers: dict[Layer, Ranker] = {}
        self._postings: Postings | None = None

    def search(self, text: str, options: SearchOptions, members: Members | None) -> Table:
        with self._open(options, members) as (index, scope):
            return search.search(self._ranker(index), text, scope, options)

    def similar(
        self, article: str | int, options: SimilarOptions, members: Members | None
    ) -> Table:
        with self._database.read():
            found = find_article(self._database, article)
            if neighbours.uses_matrix(self._database, options):
                scope = select(self._database, options, members)
                postings = self._postings_of(options.matrix)
                return neighbours.by_cosine(postings, found, scope, options.limit)
            with self._open(options, members) as (index, scope):
                return neighbours.by_bm25(self._ranker(index), found, scope, options.limit)

    def kwic(
        self, text: str, options: KwicOptions, members: Members | None
    ) -> concordance.Concordance:
        with self._open(options, members) as (index, scope):
            return concordance.kwic(index, text, scope, options)

    def freq(self, texts: Sequence[str], options: FreqOptions, members: Members | None) -> Table:
        with self._open(options, members) as (index, scope):
            return frequency.freq(index, texts, scope, options)

    def collocations(
        self, text: str, options: CollocationOptions, members: Members | None
    ) -> Table:
        with self._open(options, members) as (index, scope):
            return association.collocations(index, text, scope, options)

    def keywords(
        self, article: str | int | None, options: KeywordOptions, members: Members | None
    ) -> Table:
        """The narrowest thing named is the focus, and the others bound what it is compared with."""
        if article is None and members is None and not options.category:
            raise OptionError("Say what to find keywords for: a title, --category or --cluster.")
        found = None if article is None else find_article(self._database, article)
        with self._open(options, members) as (index, scope):
            if found is not None:
                return association.keywords(index, self._among(scope, [found]), scope, options)
            wider = options if members else dataclasses.replace(options, category=())
            assert scope is not None
            return association.keywords(index, scope, select(self._database, wider, None), options)

    def show(
        self, article: str | int | None, options: ShowOptions, members: Members | None
    ) -> showing.ArticleText:
        with (
            self._database.read() as session,
            self._indexes.read(options.by) if options.by else nullcontext() as index,
        ):
            scope = select(self._database, options, members)
            if article is not None:
                scope = self._among(scope, find_articles(self._database, article))
            if scope is None:
                export = self._database.command("export", "text.txt")
                raise OptionError(
                    f"Say what to show: a title, --category or --cluster. For all of it: {export}"
                )
            return showing.show(session, scope, index)

    @contextmanager
    def _open(
        self, options: Listing, members: Members | None
    ) -> Iterator[tuple[Index, Scope | None]]:
        with self._indexes.read(options.by) as index:
            yield index, select(self._database, options, members)

    def _among(self, scope: Scope | None, articles: list[int]) -> Scope:
        if scope is None:
            with self._database.read() as session:
                return Scope.of(session, "article", articles)
        if not len(scope := scope.in_articles(np.array(articles))):
            raise OptionError("That article is outside the category, cluster or language named.")
        return scope

    def _ranker(self, index: Index) -> Ranker:
        if index.layer not in self._rankers or self._rankers[index.layer].index is not index:
            self._rankers[index.layer] = Ranker(index)
        return self._rankers[index.layer]

    def _postings_of(self, name: str) -> "Postings":
        from corpusdb.matrix.postings import Postings, prepare_postings
        from corpusdb.matrix.stored import open_matrix

        matrix = open_matrix(self._database, name)
        if self._postings is None or self._postings.matrix.id != matrix.id:
            self._postings = Postings(matrix)
        else:
            prepare_postings(matrix)  # An index in temporary storage ends with its connection.
        return self._postings
