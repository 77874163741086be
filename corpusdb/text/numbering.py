"""The words of many sentences at once, as numbers."""

import string
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusdb.integers import json_arrays, offsets, spread
from corpusdb.text.pieces import distinct_pieces
from corpusdb.text.words import WORD, Sentence, Word

Form = str | Word
"""A plain `str` where there is nothing to know but the spelling."""

_EMPHASIS = "*_"
_BREAKS = bytes(ord(mark) for mark in string.punctuation if mark not in f"'{_EMPHASIS}")
_BREAKS_TO_SPACES = bytes.maketrans(_BREAKS, b" " * len(_BREAKS))
# `clean` leaves no NUL in a sentence.
_END = b"\0"


class NumberedWords(NamedTuple):
    forms: list[Form]
    """In the order of first use. A form may stand here more than once."""
    keys: NDArray[np.uint64]
    """A row for each form: numbers that no other form has, or else zeros."""
    indices: NDArray[np.int32]
    """Each word's place in `forms`, for all the sentences in a row."""
    bounds: NDArray[np.int64]
    """Sentence i has the words `indices[bounds[i]:bounds[i + 1]]`."""

    def as_json(self, form_ids: NDArray[np.int64]) -> list[bytearray]:
        """One JSON array per sentence."""
        return json_arrays(form_ids[self.indices], self.bounds)

    def subset(self, sentences: NDArray[np.bool_]) -> "NumberedWords":
        """As if only these sentences had been numbered."""
        lengths = np.diff(self.bounds)
        indices = self.indices[np.repeat(sentences, lengths)]
        used = indices[np.sort(np.unique(indices, return_index=True)[1])]
        places = np.zeros(len(self.forms), np.int32)
        places[used] = np.arange(len(used))
        forms = [self.forms[index] for index in used.tolist()]
        return NumberedWords(forms, self.keys[used], places[indices], offsets(lengths[sentences]))


def number_words(sentences: Sequence[str | Sentence]) -> NumberedWords:
    """Splits all the text cheaply, then does the careful work once for each distinct piece."""
    supplied: dict[Word, bytes] = {}
    lines = [
        sentence.encode() if isinstance(sentence, str) else _stand_ins(sentence, supplied)
        for sentence in sentences
    ]
    text = (b" %b " % _END).join([b"", *lines, b""]).translate(_BREAKS_TO_SPACES)
    pieces, piece_keys, piece_places = distinct_pieces(text)
    plain = np.fromiter(map(str.isalpha, pieces), np.bool_, len(pieces))
    forms, sizes, is_end = _forms_of(pieces, plain, list(supplied))
    keys = np.repeat(piece_keys * plain[:, None], sizes, axis=0)
    piece_sizes = sizes[piece_places]
    indices = spread(offsets(sizes)[piece_places], piece_sizes).astype(np.int32)
    return NumberedWords(forms, keys, indices, offsets(piece_sizes)[:-1][is_end[piece_places]])


def _stand_ins(sentence: Sentence, supplied: dict[Word, bytes]) -> bytes:
    """Words that the source supplies pass through the split as a NUL and a number."""
    return b" ".join(
        [supplied.setdefault(word, b"%b%d" % (_END, len(supplied))) for word in sentence.words]
    )


def _forms_of(
    pieces: list[str], plain: NDArray[np.bool_], supplied: list[Word]
) -> tuple[list[Form], NDArray[np.int64], NDArray[np.bool_]]:
    """The forms in all the pieces, how many each piece holds, and which pieces end a sentence."""
    sizes = np.ones(len(pieces), np.int64)
    is_end = np.zeros(len(pieces), np.bool_)
    forms: list[Form] = []
    done = 0
    for place in np.flatnonzero(~plain).tolist():
        forms += pieces[done:place]
        done = place + 1
        piece = pieces[place]
        if piece.isdecimal():
            forms.append(piece)
        elif piece == "\0":
            sizes[place], is_end[place] = 0, True
        elif piece[0] == "\0":
            word = supplied[int(piece[1:])]
            forms.append(word.text if word == Word(word.text) else word)
        else:
            found = _search(piece)
            forms += found
            sizes[place] = len(found)
    return forms + pieces[done:], sizes, is_end


def _search(piece: str) -> list[Form]:
    found: list[Form] = WORD.findall(piece)
    if len(found) == 1 and any(f"{mark}{found[0]}{mark}" in piece for mark in _EMPHASIS):
        return [Word(str(found[0]), emphasized=True)]
    return found
