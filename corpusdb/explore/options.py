"""What the exploring commands take."""

from dataclasses import dataclass
from typing import Literal

from corpusdb.errors import OptionError
from corpusdb.matrix.options import LONGEST_NGRAM, MAIN
from corpusdb.options import Options, flag

Layer = Literal["lemma", "form", "exact"]

WIDEST_WINDOW = 100
WIDEST_CONTEXT = 10_000


@dataclass(frozen=True, kw_only=True)
class Selection(Options):
    category: tuple[str, ...] = ()
    """Only the articles in this category. May be repeated."""
    cluster: int | None = None
    """Only the documents in the cluster with this id."""
    clustering: str = MAIN
    """The clustering that --cluster refers to."""
    language: str | None = None
    """Only the articles in this language."""

    def check(self) -> None:
        if self.clustering != MAIN and self.cluster is None:
            raise OptionError("--clustering needs --cluster, the id of one of its clusters.")

    def require_at_most(self, maximum: int, *names: str) -> None:
        for name in names:
            if (getattr(self, name) or 0) > maximum:
                raise OptionError(f"{flag(name)} must be at most {maximum:,}.")


@dataclass(frozen=True, kw_only=True)
class Listing(Selection):
    by: Layer = "lemma"
    """What counts as one word: a lemma, a written form in any case, or an exact form."""
    limit: int = 20
    """The most rows to give; 0 for all."""

    def check(self) -> None:
        super().check()
        self.require_at_least(0, "limit")


@dataclass(frozen=True, kw_only=True)
class SearchOptions(Listing):
    limit: int = 10
    """The most rows to give; 0 for all."""


@dataclass(frozen=True, kw_only=True)
class SimilarOptions(SearchOptions):
    matrix: str = MAIN
    """The matrix whose rows are compared."""

    def check(self) -> None:
        super().check()
        if self.matrix != MAIN and self.by != "lemma":
            raise OptionError("A matrix's filters say what a word is. Leave out --by or --matrix.")


@dataclass(frozen=True, kw_only=True)
class KwicOptions(Listing):
    limit: int = 50
    """The most lines to give; 0 for all."""
    width: int = 40
    """The most characters of context on each side."""
    sort: Literal["corpus", "left", "right", "match", "random"] = "corpus"
    """The order of all the hits, before --limit takes the first of them."""

    def check(self) -> None:
        super().check()
        self.require_at_least(0, "width")
        self.require_at_most(WIDEST_CONTEXT, "width")


@dataclass(frozen=True, kw_only=True)
class Counted(Listing):
    min_count: int = 1
    """Leave out rows with a lower count."""

    def check(self) -> None:
        super().check()
        self.require_at_least(0, "min_count")


@dataclass(frozen=True, kw_only=True)
class FreqOptions(Counted):
    ngram: int = 1
    """Words per row. An n-gram stays within a sentence."""

    def check(self) -> None:
        super().check()
        self.require_at_least(1, "ngram")
        self.require_at_most(LONGEST_NGRAM, "ngram")


@dataclass(frozen=True, kw_only=True)
class CollocationOptions(Counted):
    min_count: int = 2
    """Leave out words found less often in the window."""
    window: int = 5
    """How many words to look at on each side, within the sentence."""
    left: int | None = None
    """Replace --window on the left; 0 to look only to the right."""
    right: int | None = None
    """Replace --window on the right; 0 to look only to the left."""
    rank_by: Literal["logdice", "pmi", "log-likelihood", "count"] = "logdice"
    """The measure that orders the rows."""

    def check(self) -> None:
        super().check()
        self.require_at_least(0, "window", "left", "right")
        self.require_at_most(WIDEST_WINDOW, "window", "left", "right")
        if not any(self.reach):
            raise OptionError("The window is empty. Raise --window, --left or --right.")

    @property
    def reach(self) -> tuple[int, int]:
        left, right = (self.window if side is None else side for side in (self.left, self.right))
        return left, right


@dataclass(frozen=True, kw_only=True)
class KeywordOptions(Counted):
    rank_by: Literal["log-likelihood", "log-ratio", "simple-maths"] = "log-likelihood"
    """The measure that orders the rows."""


@dataclass(frozen=True, kw_only=True)
class ShowOptions(Selection):
    by: Layer | None = None
    """Give each sentence as its lemmas or forms, without punctuation."""
