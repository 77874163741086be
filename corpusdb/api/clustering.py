"""Reductions, clusters and subcorpora."""

from corpusdb.api.base import CorpusBase


class ClusteringMethods(CorpusBase):
    pass
