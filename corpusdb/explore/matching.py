"""Where a word or phrase occurs, and what stands around it."""

from collections.abc import Iterator, Sequence

import numpy as np

from corpusdb.explore.index import Entry, Index
from corpusdb.explore.scanning import Words, read_words
from corpusdb.explore.scope import Scope
from corpusdb.integers import Integers, locate, run_starts, unpaired
from corpusdb.progress import progress

HITS_PER_STEP = 20_000

Phrase = Sequence[Sequence[Entry]]
"""For each of its places, the words that may stand there."""


def find_hits(index: Index, phrase: Phrase, scope: Scope | None) -> Integers:
    """Where the phrase begins, as pairs of sentence and offset in reading order."""
    if not phrase or not all(phrase):
        return np.zeros(0, np.int64)
    rarest, *others = sorted(
        range(len(phrase)), key=lambda place: sum(word.occurrences for word in phrase[place])
    )
    hits = merged([index.occurrences(word) for word in phrase[rarest]])
    if rarest:
        hits = hits[unpaired(hits)[1] >= rarest] - rarest
    if scope is not None:
        hits = hits[scope.holds(unpaired(hits)[0])]
    for place in others:
        if not len(hits):
            break
        sentences = unpaired(hits)[0]
        uses = merged([index.occurrences_near(word, sentences) for word in phrase[place]])
        hits = hits[locate(uses, hits + place)[1]]
    return hits


def merged(lists: list[Integers]) -> Integers:
    return lists[0] if len(lists) == 1 else np.sort(np.concatenate(lists), kind="stable")


def surroundings(index: Index, hits: Integers) -> Iterator[tuple[Words, Integers, Integers]]:
    """In steps: the sentences with hits, and each hit's sentence among them and offset there."""
    sentences, offsets = unpaired(hits)
    starts = np.append(run_starts(sentences), len(hits))
    with progress("Reading", len(hits), "hits") as advance:
        for step in range(0, len(starts) - 1, HITS_PER_STEP):
            bounds = starts[step : step + HITS_PER_STEP + 1]
            ids = sentences[bounds[:-1]]
            places = np.repeat(np.arange(len(ids)), np.diff(bounds))
            yield read_words(index.session, ids, ids), places, offsets[bounds[0] : bounds[-1]]
            advance(len(places))
