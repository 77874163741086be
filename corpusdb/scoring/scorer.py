"""Scores texts against a corpus."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from corpusdb.db.database import Database
from corpusdb.scoring.similarity import Similarity


class Scorer:
    def __init__(self, database: Database, matrix: str, reduction: str | None = None) -> None:
        self._similarity = Similarity(database, matrix, reduction)

    def similarities(self, texts: Iterable[str]) -> NDArray[np.float64]:
        """Each text's greatest cosine with any document: the paper's equation 5."""
        return self._similarity.matches([texts] if isinstance(texts, str) else list(texts))[0]
