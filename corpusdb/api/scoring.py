"""Ranking hypotheses."""

from typing import TYPE_CHECKING

from corpusdb.api.base import CorpusBase
from corpusdb.matrix.options import MAIN

if TYPE_CHECKING:
    from corpusdb.scoring.scorer import Scorer


class ScoringMethods(CorpusBase):
    def scorer(self, matrix: str = MAIN, *, reduction: str | None = None) -> "Scorer":
        """Scores texts against the corpus. Keep it: it caches what it has read."""
        from corpusdb.scoring.scorer import Scorer

        return Scorer(self.database, matrix, reduction)
