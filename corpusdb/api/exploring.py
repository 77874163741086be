"""Search, concordances and statistics."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from corpusdb.api.base import CorpusBase
from corpusdb.errors import OptionError
from corpusdb.explore.options import (
    CollocationOptions,
    FreqOptions,
    KeywordOptions,
    KwicOptions,
    SearchOptions,
    Selection,
    ShowOptions,
    SimilarOptions,
)
from corpusdb.options import convert
from corpusdb.table import Table

if TYPE_CHECKING:
    from corpusdb.explore.concordance import Concordance
    from corpusdb.explore.explorer import Explorer
    from corpusdb.explore.scope import Members
    from corpusdb.explore.showing import ArticleText

Chosen = TypeVar("Chosen", bound=Selection)


class ExploringMethods(CorpusBase):
    """The keywords of each method are the flags of its command."""

    def search(self, text: str, **options: Any) -> Table:
        """Articles ranked by BM25, each with its best sentence."""
        return self._explorer.search(_text(text), *self._resolved(SearchOptions, options))

    def similar(self, title: str | None = None, *, id: int | None = None, **options: Any) -> Table:
        """An article's nearest neighbours."""
        if (article := _article(title, id)) is None:
            raise OptionError("Name an article, by its title or by --id.")
        return self._explorer.similar(article, *self._resolved(SimilarOptions, options))

    def kwic(self, text: str, **options: Any) -> "Concordance":
        """A word or phrase in its contexts. The result's `total` counts all the hits."""
        return self._explorer.kwic(_text(text), *self._resolved(KwicOptions, options))

    def freq(self, *words: str, **options: Any) -> Table:
        """The commonest words or n-grams, or the frequencies of the words and phrases given."""
        return self._explorer.freq([*map(_text, words)], *self._resolved(FreqOptions, options))

    def collocations(self, text: str, **options: Any) -> Table:
        """The words found near a word or phrase."""
        return self._explorer.collocations(
            _text(text), *self._resolved(CollocationOptions, options)
        )

    def keywords(self, title: str | None = None, *, id: int | None = None, **options: Any) -> Table:
        """What marks out an article, a category or a cluster against the rest."""
        return self._explorer.keywords(
            _article(title, id), *self._resolved(KeywordOptions, options)
        )

    def show(
        self, title: str | None = None, *, id: int | None = None, **options: Any
    ) -> "ArticleText":
        """An article's sentences in their sections and paragraphs. It prints as prose."""
        return self._explorer.show(_article(title, id), *self._resolved(ShowOptions, options))

    @cached_property
    def _explorer(self) -> "Explorer":
        from corpusdb.explore.explorer import Explorer

        return Explorer(self.database)

    def _resolved(
        self, kind: type[Chosen], keywords: dict[str, Any]
    ) -> tuple[Chosen, "Members | None"]:
        options = kind.from_keywords(**keywords)
        if options.cluster is None:
            return options, None
        from corpusdb.clustering.stored import open_clustering
        from corpusdb.explore.scope import Members

        clustering = open_clustering(self.database, options.clustering)
        if clustering.level == "term":
            raise OptionError(
                f"The clustering {options.clustering!r} groups terms. Name one of documents."
            )
        return options, Members(clustering.level, clustering.members(options.cluster))


def _text(query: object) -> str:
    return str(convert("A query", query, str))


def _article(title: str | None, id: int | None) -> str | int | None:
    if title is not None and id is not None:
        raise OptionError("Give a title or --id, not both.")
    return id if title is None else str(title)
