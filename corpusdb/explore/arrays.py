"""The index's arrays of integers, stored in pages so that a lookup reads only what it needs."""

import bisect
import json
from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from corpusdb.db.session import Session
from corpusdb.integers import Integers, parse_integers, tally

# At 1, 2 or 4 bytes a value, this nearly fills half a page of the file, one, or two.
PAGE = 4000
_TYPES = {1: "u1", 2: "<u2", 4: "<i4", 8: "<i8"}
_RANGES = {1: range(2**8), 2: range(2**16), 4: range(-(2**31), 2**31)}


class Array(StrEnum):
    # Occurrences: by word, then in reading order.
    SENTENCES = "sentences"
    OFFSETS = "offsets"
    # Postings: by word, then by article.
    ARTICLES = "articles"
    REPEATS = "repeats"
    # By the id of a form, of a word (two arrays) and of an article.
    WORDS = "words"
    COUNTS = "counts"
    DOCUMENTS = "documents"
    LENGTHS = "lengths"


# These rise within a word, so the steps between their values take fewer bytes.
_STORED_AS_STEPS = (Array.SENTENCES, Array.ARTICLES)


class ArrayWriter:
    def __init__(self, session: Session, layer: str, array: Array) -> None:
        self._session, self._name = session, f"{layer} {array}"
        self._as_steps = array in _STORED_AS_STEPS
        self._pending: Integers = np.zeros(0, np.int32)
        self._pages = 0

    def append(self, values: Integers, *, last: bool = False) -> None:
        values = np.concatenate([self._pending, values])
        end = len(values) if last else len(values) // PAGE * PAGE
        rows = [
            (self._name, self._pages + start // PAGE, *self._pack(values[start : start + PAGE]))
            for start in range(0, end, PAGE)
        ]
        self._session.run_many("explore/add_page", rows)
        self._pending, self._pages = values[end:].copy(), self._pages + len(rows)

    def finish(self) -> None:
        self.append(self._pending[:0], last=True)

    def _pack(self, page: Integers) -> tuple[int, int, bytes]:
        numbers = np.diff(page, prepend=page[0]) if self._as_steps else page
        low, high = int(numbers.min()), int(numbers.max())
        width = next((w for w, fits in _RANGES.items() if low in fits and high in fits), 8)
        return int(page[0]), width, numbers.astype(_TYPES[width]).tobytes()


class ArrayReader:
    def __init__(self, session: Session, layer: str, array: Array) -> None:
        self._session, self._name = session, f"{layer} {array}"
        self._as_steps = array in _STORED_AS_STEPS

    def slices(self, spans: Sequence[tuple[int, int]]) -> list[Integers]:
        """The values in each span, which is a start and a size."""
        ranges = [range(start // PAGE, (start + size - 1) // PAGE + 1) for start, size in spans]
        numbers = sorted(set().union(*ranges))
        values = self.pages(numbers)
        return [
            values[bisect.bisect_left(numbers, start // PAGE) * PAGE + start % PAGE :][:size]
            for start, size in spans
        ]

    def pages(self, numbers: list[int]) -> Integers:
        """The values on some pages, one page after another."""
        rows = self._session.rows("explore/pages", array=self._name, pages=json.dumps(numbers))
        if not rows:
            return np.zeros(0, np.int64)
        pages = [np.frombuffer(packed, _TYPES[width]) for _, width, packed in rows]
        if not self._as_steps:
            return np.concatenate(pages)
        values: Integers = np.concatenate(pages, dtype=np.int64)
        for start, (first, _, _) in zip(range(0, len(values), PAGE), rows, strict=True):
            page = values[start : start + PAGE]
            page[0] = first
            np.add.accumulate(page, out=page)
        return values

    def firsts(self, first: int, last: int) -> Integers:
        """The first value on each page of a range."""
        return parse_integers(
            self._session.value("explore/page_firsts", array=self._name, first=first, last=last)
        )


class Lookup(ArrayReader):
    """An array that is indexed by ids. It keeps the pages that it has read."""

    def __init__(self, session: Session, layer: str, array: Array) -> None:
        super().__init__(session, layer, array)
        self._missing = np.ones(session.value("explore/page_count", array=self._name), np.bool_)
        self._values = np.zeros((len(self._missing), PAGE), np.int64)

    def __getitem__(self, ids: Integers) -> Integers:
        if self._missing.any():
            pages = ids // PAGE
            self._load(pages[self._missing[pages]])
        return self._values.take(ids)

    def whole(self) -> Integers:
        """Zeros fill up the last page."""
        self._load(np.flatnonzero(self._missing))
        return self._values.ravel()

    def _load(self, pages: Integers) -> None:
        if len(pages):
            pages = tally(pages)[0]
            values = self.pages(pages.tolist())
            self._values[pages] = np.pad(values, (0, -len(values) % PAGE)).reshape(-1, PAGE)
            self._missing[pages] = False
