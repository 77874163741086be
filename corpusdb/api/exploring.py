"""Search, concordances and statistics."""

from corpusdb.api.base import CorpusBase


class ExploringMethods(CorpusBase):
    pass
