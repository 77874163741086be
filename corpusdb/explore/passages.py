"""The written text around a hit."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from corpusdb.db.session import Session
from corpusdb.integers import Integers, unpaired
from corpusdb.text.words import WORD

_LINES_PER_STEP = 5_000
# Few sentences are shorter, so this says how many of them fill a context.
_SHORT_SENTENCE = 25

Line = tuple[str, str, str, str, int, int]
"""Left context, match, right context, title, article id and sentence id."""


class _Passage(NamedTuple):
    text: str
    spans: list[tuple[int, int]]
    """Of the sentence's words, as far as they are needed."""
    title: str
    article: int


def lines(session: Session, hits: Integers, length: int, width: int) -> Iterator[Line]:
    """For hits of `length` words, with up to `width` characters on each side."""
    for step in range(0, len(hits), _LINES_PER_STEP):
        sentences, offsets = unpaired(hits[step : step + _LINES_PER_STEP])
        pairs = list(zip(sentences.tolist(), offsets.tolist(), strict=True))
        # A text without full stops is one sentence, which must not be read again for each hit.
        last_words = {sentence: offset + length - 1 for sentence, offset in sorted(pairs)}
        passages = dict(zip(last_words, _passages(session, last_words, width), strict=True))
        for sentence, offset in pairs:
            text, spans, title, article = passages[sentence]
            start, end = spans[offset][0], spans[offset + length - 1][1]
            yield *_around(text, start, end, width), title, article, sentence


def _passages(session: Session, last_words: dict[int, int], width: int) -> Iterator[_Passage]:
    places = orjson.dumps(list(last_words.items())).decode()
    rows = session.rows("explore/contexts", places=places, reach=1 + width // _SHORT_SENTENCE)
    for (sentence, last), row in zip(last_words.items(), rows, strict=True):
        article, title, word, earlier, own, later = row
        earlier, later = earlier or "", later or ""
        text = earlier + own + later
        spans = [m.span() for m in itertools.islice(WORD.finditer(text, len(earlier)), last + 1)]
        if len(spans) <= last or text[slice(*spans[last])] != word:
            # Its source supplied the words, and divided the sentence in another way.
            words = session.column("explore/sentence_forms", sentence=sentence)
            text = earlier + " ".join(words) + later
            starts = itertools.accumulate((len(each) + 1 for each in words), initial=len(earlier))
            spans = [(start, after - 1) for start, after in itertools.pairwise(starts)]
        yield _Passage(text, spans, title, article)


def _around(text: str, start: int, end: int, width: int) -> tuple[str, str, str]:
    """Contexts are cut at a space, where they have one."""
    left, right = text[max(start - width, 0) : start], text[end : end + width]
    if start > width and text[start - width - 1] != " ":
        left = left.partition(" ")[2] or left
    if end + width < len(text) and text[end + width] != " ":
        right = right.rpartition(" ")[0] or right
    return left.strip(), text[start:end], right.strip()
