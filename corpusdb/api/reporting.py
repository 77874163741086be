"""Figures and the report."""

from corpusdb.api.base import CorpusBase


class ReportingMethods(CorpusBase):
    pass
