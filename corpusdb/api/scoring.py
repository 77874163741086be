"""Ranking hypotheses."""

from corpusdb.api.base import CorpusBase


class ScoringMethods(CorpusBase):
    pass
