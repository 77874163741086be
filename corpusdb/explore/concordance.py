"""Key words in context."""

import functools
import itertools
import unicodedata
from collections.abc import Iterator
from typing import Any

import numpy as np
import orjson

from corpusdb.explore.index import Index
from corpusdb.explore.matching import find_hits, merged, surroundings
from corpusdb.explore.options import KwicOptions
from corpusdb.explore.runs import Integers, as_json, tally, unpaired
from corpusdb.explore.scope import Scope
from corpusdb.table import Table
from corpusdb.text.filters.spelling import fold
from corpusdb.text.words import WORD

_COLUMNS = ("left", "match", "right", "title", "article_id", "sentence_id")
_SORTED_WORDS = 3
_LINES_PER_STEP = 5_000
# Few sentences are shorter, so this says how many of them fill a context.
_SHORT_SENTENCE = 25


class Concordance(Table):
    """Lines of context. `total` is the number of hits, whatever the limit."""

    def __init__(self, lines: list[tuple[Any, ...]], total: int) -> None:
        super().__init__(_COLUMNS, lines, right=["left"])
        self.total = total

    def _caption(self) -> str:
        return f"{super()._caption()[:-1]}; {self.total:,} hit{'s' * (self.total != 1)} in all)"


def kwic(index: Index, text: str, scope: Scope | None, options: KwicOptions) -> Concordance:
    phrase = index.find(text, options.language)
    if len(phrase) == 1 and phrase[0] and scope is None and options.sort == "corpus":
        # The index knows the total, so the first lines cost the same for any word.
        hits = merged([index.occurrences(word, options.limit) for word in phrase[0]])
        total = sum(word.occurrences for word in phrase[0])
    else:
        hits = find_hits(index, phrase, scope)
        total = len(hits)
        if total and options.sort != "corpus":
            hits = hits[_order(index, hits, len(phrase), options.sort)]
    lines = _lines(index, hits[: options.limit or None], len(phrase), options.width)
    return Concordance(list(lines), total)


def _order(index: Index, hits: Integers, length: int, sort: str) -> Integers:
    if sort == "random":
        return np.random.default_rng(0).permutation(len(hits))
    steps = {
        "left": -1 - np.arange(_SORTED_WORDS),
        "right": length + np.arange(_SORTED_WORDS),
        "match": np.arange(length + _SORTED_WORDS),
    }[sort]
    parts = []
    for words, sentences, offsets in surroundings(index, hits):
        places = offsets + steps[:, None]
        inside = (places >= 0) & (places < words.lengths[sentences])
        parts.append(words.forms.take(words.starts[sentences] + places, mode="clip") * inside)
    forms = np.concatenate(parts, axis=1)
    return np.lexsort(_alphabetical_ranks(index, forms)[::-1])


def _alphabetical_ranks(index: Index, forms: Integers) -> Integers:
    """The form 0, which stands for a place outside the sentence, comes last."""
    ids = tally(forms[forms > 0])[0]
    texts = orjson.loads(index.session.value("explore/form_texts", ids=as_json(ids)))
    keys = [
        text if text.isascii() else "".join(map(_after_its_base, text)) for text in map(fold, texts)
    ]
    places = {key: place for place, key in enumerate(sorted(set(keys)))}
    ranks = np.full(forms.max() + 1, len(places), np.int32)
    ranks[ids] = list(map(places.__getitem__, keys))
    return ranks[forms]


@functools.cache
def _after_its_base(letter: str) -> str:
    """A key that puts ą between a and b, and ł between l and m."""
    base, accented, _ = unicodedata.name(letter, "").partition(" WITH ")
    try:
        return unicodedata.lookup(base) + letter if accented else letter
    except KeyError:
        return letter


def _lines(index: Index, hits: Integers, length: int, width: int) -> Iterator[tuple[Any, ...]]:
    for step in range(0, len(hits), _LINES_PER_STEP):
        sentences, offsets = unpaired(hits[step : step + _LINES_PER_STEP])
        # A text without full stops is one sentence, which must not be read again for each hit.
        wanted: dict[int, int] = {}
        pairs = list(zip(sentences.tolist(), offsets.tolist(), strict=True))
        for sentence, offset in pairs:
            wanted[sentence] = max(wanted.get(sentence, 0), offset + length)
        rows = index.session.rows(
            "explore/contexts",
            sentences=orjson.dumps(list(wanted)).decode(),
            reach=1 + width // _SHORT_SENTENCE,
        )
        contexts = {}
        for (sentence, count), (article, title, earlier, text, later) in zip(
            wanted.items(), rows, strict=True
        ):
            passage = f"{earlier or ''}{text}{later or ''}"
            words = list(itertools.islice(WORD.finditer(passage, len(earlier or "")), count))
            contexts[sentence] = passage, words, title, article
        for sentence, offset in pairs:
            passage, words, title, article = contexts[sentence]
            start, end = words[offset].start(), words[offset + length - 1].end()
            yield *_around(passage, start, end, width), title, article, sentence


def _around(text: str, start: int, end: int, width: int) -> tuple[str, str, str]:
    """Contexts are cut at a space, where they have one."""
    left, right = text[max(start - width, 0) : start], text[end : end + width]
    if start > width and text[start - width - 1] != " ":
        left = left.partition(" ")[2] or left
    if end + width < len(text) and text[end + width] != " ":
        right = right.rpartition(" ")[0] or right
    return left.strip(), text[start:end], right.strip()
