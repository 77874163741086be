"""BM25 over whole articles, as Lucene has it, without scoring those that cannot win."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusdb.explore.index import Entry, Index
from corpusdb.explore.recent import Recent
from corpusdb.integers import Floats, Integers, leading, locate

K1 = 1.2
B = 0.75
# Bounds are loosened by more than rounding can add up to.
_SLACK = 1.0001


class Weighted(NamedTuple):
    articles: Integers
    weights: Floats
    peak: float


class Ranker:
    """Keeps the weights of the words last asked for."""

    def __init__(self, index: Index) -> None:
        self.index = index
        lengths = index.lengths.whole()
        self._articles = np.count_nonzero(lengths)
        average = index.size / self._articles if index.size else 1
        self._damping = (K1 * (1 - B + B * lengths / average)).astype(np.float32)
        self._recent: Recent[Weighted] = Recent()

    def idf(self, word: Entry) -> float:
        return math.log(1 + (self._articles - word.documents + 0.5) / (word.documents + 0.5))

    def best(
        self, query: Mapping[Entry, int], limit: int, allowed: Integers | None
    ) -> tuple[Integers, Floats]:
        """Articles and their scores, best first. `query` has how often it uses each word."""
        terms = sorted(self._weighted(query), key=lambda term: -term.peak)
        # What the terms from each one on can add at most.
        rest = [*(np.cumsum([term.peak for term in terms[::-1]])[::-1] * _SLACK).tolist(), 0.0]
        totals = self._start(allowed)

        # MaxScore: once the rest cannot lift a new article to the top, only known ones matter.
        floor, done = 0.0, 0
        while done < len(terms) and rest[done] >= floor:
            term = terms[done]
            np.add.at(totals, term.articles, term.weights)
            floor = max(floor, _last_of_best(totals.take(term.articles), limit))
            done += 1
        articles = np.flatnonzero(totals > max(floor - rest[done], 0) / _SLACK).astype(np.int32)
        scores = totals[articles]
        for term, later in zip(terms[done:], rest[done + 1 :], strict=True):
            places, found = locate(term.articles, articles)
            scores += term.weights.take(places, mode="clip") * found
            floor = max(floor, _last_of_best(scores, limit))
            hopeful = scores >= (floor - later) / _SLACK
            articles, scores = articles[hopeful], scores[hopeful]
        top = leading(scores, limit)
        return articles[top], scores[top]

    def _start(self, allowed: Integers | None) -> NDArray[np.float32]:
        if allowed is None:
            return np.zeros(len(self._damping), np.float32)
        totals = np.full(len(self._damping), -np.inf, np.float32)
        totals[allowed] = 0
        return totals

    def _weighted(self, query: Mapping[Entry, int]) -> Iterator[Weighted]:
        known = {word: term for word in query if (term := self._recent.get(word.id))}
        if missing := [word for word in query if word not in known]:
            for word, (articles, counts) in zip(missing, self.index.postings(missing), strict=True):
                weights = counts.astype(np.float32)
                weights /= weights + self._damping.take(articles)
                weights *= self.idf(word) * (K1 + 1)
                term = Weighted(articles.astype(np.int32), weights, float(weights.max()))
                known[word] = self._recent.keep(word.id, term, len(articles))
        for word, times in query.items():
            articles, weights, peak = term = known[word]
            yield (
                term
                if times == 1
                else Weighted(articles, weights * np.float32(times), peak * times)
            )


def _last_of_best(scores: Floats, limit: int) -> float:
    """A score that at least `limit` articles reach."""
    return float(np.partition(scores, -limit)[-limit]) if 0 < limit <= len(scores) else 0.0
