"""The options of score, tune, evaluate and lm."""

from dataclasses import dataclass
from typing import Literal

from corpusdb.errors import OptionError
from corpusdb.matrix.options import MAIN
from corpusdb.options import Options

DEFAULT_ORDER = 4
LONGEST_ORDER = 10

RankBy = Literal["auto", "tuned", "untuned", "similarity", "recognizer"]


@dataclass(frozen=True, kw_only=True)
class ScorerOptions(Options):
    matrix: str = MAIN
    """The matrix in which similarity is measured."""
    reduction: str | None = None
    """Measure similarity in this reduction of a matrix."""
    language: str | None = None
    """The language of the hypotheses. By default, the corpus's."""
    weights: str = MAIN
    """The name that tuned weights are stored under. Give each recogniser its own."""

    def check(self) -> None:
        if self.reduction and self.matrix != MAIN:
            raise OptionError("A reduction knows its own matrix. Leave out --matrix.")


@dataclass(frozen=True, kw_only=True)
class RankOptions(ScorerOptions):
    rank_by: RankBy = "auto"
    """auto: tuned weights if there are any, else untuned; similarity if there are no scores."""
    explain: bool = False
    """Where the first hypothesis changes, show each feature's part and the matching passage."""


@dataclass(frozen=True, kw_only=True)
class ErrorOptions(Options):
    verbatim: bool = False
    """Count differences of case and punctuation as word errors."""


@dataclass(frozen=True, kw_only=True)
class ModelOptions(Options):
    order: int | None = None
    """The length of the longest n-grams (at first, 4)."""
    prune: int | None = None
    """Drop n-grams seen at most this often (at first 0, or 1 beyond 50 million words)."""
    reset: bool = False
    """Go back to the first settings, and from an imported model to one counted from the text."""

    def check(self) -> None:
        self.require_at_least(0, "prune")
        if self.order is not None and not 2 <= self.order <= LONGEST_ORDER:
            raise OptionError(f"--order must be from 2 to {LONGEST_ORDER}, not {self.order}.")
