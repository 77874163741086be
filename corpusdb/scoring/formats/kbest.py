"""The best distinct sentences of a word graph, without listing its paths.

The search determinises the graph lazily. A prefix of words stands for all the states that it can
reach, each with its best score, so a sentence is met once however many paths spell it. Every
state's best way to the end is known beforehand, so the search never takes a step in vain: each
sentence costs one walk from the place where it leaves an earlier one.
"""

import graphlib
import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from corpusdb.errors import InputError

LATTICE_NBEST = 100
ALTERNATIVES_NBEST = 1000
END = -1
"""The state where every path ends. A final weight is an arc to it."""


class Arc(NamedTuple):
    source: int
    target: int
    word: str
    """Empty for no word."""
    score: float
    acoustic: float = 0.0
    lm: float = 0.0


class Sentence(NamedTuple):
    """Words, with the scores of the best path that spells them."""

    text: str
    score: float
    acoustic: float
    lm: float


_Scores = tuple[float, float, float]
_States = dict[int, _Scores]
_Prefix = tuple["_Prefix", str] | None


class _Branch(NamedTuple):
    """A way to go on from a prefix."""

    best: float
    """The score of the best whole sentence that goes this way."""
    word: str
    """Empty to stop here."""
    states: _States


def best_sentences(arcs: Iterable[Arc], start: int, k: int) -> list[Sentence]:
    """The `k` best distinct sentences from `start` to `END`, best first."""
    found = itertools.islice(_Graph(arcs).sentences(start), k)
    # Sums taken in another order differ in their last digits.
    return sorted(found, key=lambda sentence: -sentence.score)


def best_of_slots(slots: Sequence[Sequence[tuple[str, float]]], k: int) -> list[Sentence]:
    """The best sentences that take one word from each slot, given as (word, probability).

    A word of probability 0 is left out, and an empty word skips the slot.
    """
    arcs = [Arc(len(slots), END, "", 0.0)]
    for place, slot in enumerate(slots):
        if any(p < 0 for _, p in slot) or not any(p > 0 for _, p in slot):
            raise InputError(
                f"position {place + 1} needs a word with a probability above 0, and none below. "
                "Give plain probabilities, not logarithms."
            )
        for text, p in slot:
            if p > 0:
                arcs += _spelled(text.split(), place, math.log(p), len(slots) + len(arcs))
    return best_sentences(arcs, 0, k)


def _spelled(words: list[str], place: int, score: float, unused_state: int) -> Iterator[Arc]:
    """An arc a word, so that "a b" in one slot and "a", "b" in two are the same sentence."""
    states = [place, *range(unused_state, unused_state + len(words) - 1), place + 1]
    for index, word in enumerate(words or [""]):
        yield Arc(states[index], states[index + 1], word, 0.0 if index else score)


class _Graph:
    def __init__(self, arcs: Iterable[Arc]) -> None:
        leaving: dict[int, list[Arc]] = defaultdict(list)
        for arc in arcs:
            leaving[arc.source].append(arc)
        self._to_end = {END: 0.0}
        self._place: dict[int, int] = {END: 0}
        """Lower for a state that comes earlier on a path."""
        self._silent: dict[int, list[Arc]] = {END: []}
        self._spoken: dict[int, list[Arc]] = {END: []}
        for state in _last_to_first(leaving):
            useful = [a for a in leaving[state] if a.target in self._to_end and a.score > -math.inf]
            if useful:
                self._to_end[state] = max(arc.score + self._to_end[arc.target] for arc in useful)
                self._place[state] = -len(self._place)
                self._silent[state] = [arc for arc in useful if not arc.word]
                self._spoken[state] = [arc for arc in useful if arc.word]

    def sentences(self, start: int) -> Iterator[Sentence]:
        if start not in self._to_end:
            return
        waiting: list[tuple[float, int, _Prefix, _Branch]] = []
        arrivals = itertools.count()
        prefix: _Prefix = None
        branches = self._branches({start: (0.0, 0.0, 0.0)})
        while True:
            taken, *others = branches
            for other in others:
                heapq.heappush(waiting, (-other.best, next(arrivals), prefix, other))
            while not taken.word:
                yield Sentence(_text(prefix), *taken.states[END])
                if not waiting:
                    return
                _, _, prefix, taken = heapq.heappop(waiting)
            prefix = (prefix, taken.word)
            branches = self._branches(taken.states)

    def _branches(self, states: _States) -> list[_Branch]:
        """Best first."""
        self._follow_silent_arcs(states)
        by_word: dict[str, _States] = defaultdict(dict)
        for state, scores in states.items():
            for arc in self._spoken[state]:
                _extend(by_word[arc.word], scores, arc)
        if END in states:
            by_word[""] = {END: states[END]}
        to_end = self._to_end
        branches = [
            _Branch(max(reached[state][0] + to_end[state] for state in reached), word, reached)
            for word, reached in by_word.items()
        ]
        return sorted(branches, key=lambda branch: -branch.best)

    def _follow_silent_arcs(self, states: _States) -> None:
        """In the graph's order, so that each state is settled before it is left."""
        queue = sorted((self._place[state], state) for state in states if self._silent[state])
        while queue:
            _, state = heapq.heappop(queue)
            for arc in self._silent[state]:
                if arc.target not in states:
                    heapq.heappush(queue, (self._place[arc.target], arc.target))
                _extend(states, states[state], arc)


def _extend(states: _States, before: _Scores, arc: Arc) -> None:
    score = before[0] + arc.score
    if arc.target not in states or score > states[arc.target][0]:
        states[arc.target] = (score, before[1] + arc.acoustic, before[2] + arc.lm)


def _last_to_first(leaving: dict[int, list[Arc]]) -> list[int]:
    targets = {state: [arc.target for arc in arcs] for state, arcs in leaving.items()}
    try:
        return list(graphlib.TopologicalSorter(targets).static_order())
    except graphlib.CycleError as error:
        raise InputError(
            f"the lattice has a cycle through state {error.args[1][0]}, so it holds endless "
            "sentences. Give a recogniser's lattice, not its grammar or decoding graph."
        ) from None


def _text(prefix: _Prefix) -> str:
    words = []
    while prefix:
        prefix, word = prefix
        words.append(word)
    return " ".join(reversed(words))
