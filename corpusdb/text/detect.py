"""The language of a text, from its letter n-grams."""

import functools
import re
from typing import Any

import regex

from corpusdb.text.language import UNKNOWN, language_text
from corpusdb.text.words import clean

# In log-likelihood. A few words fit some of 140 languages by chance, so the languages that have
# rules here start ahead, and those too rare to have a two-letter code start behind.
_HEAD_START = 15.0
_GLANCE, _CLOSE_LOOK = 300, 6000
_WINDOWS = 3
_BEGINNING = 100_000
_CLEAR_LEAD = 60.0
_PLAIN_WORD = re.compile(r"""["'(*_]*[A-Za-z][A-Za-z'-]*["')*_.,;:!?]*""")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


def detect_language(text: str) -> str:
    """A code such as `pl`, or `und` for text without letters."""
    # Cleaning comes first, so that the way a file was saved does not change the sample.
    text = clean(text[:_BEGINNING])
    language, lead = _likeliest(_sample(text, _GLANCE))
    if len(text) > _GLANCE and (lead < _CLEAR_LEAD or not _has_rules(language)):
        language, _ = _likeliest(_sample(text, _CLOSE_LOOK))
    return language


def _sample(text: str, size: int) -> str:
    """Words from several places, since a text often starts with a header or a quotation."""
    if len(text) > size:
        width = size // _WINDOWS
        starts = (len(text) * (2 * n + 1) // (2 * _WINDOWS) - width // 2 for n in range(_WINDOWS))
        text = " ".join(text[start : start + width] for start in starts)
    # Addresses, numbers and encoded data say nothing about the language.
    words = [w for w in text.split() if w.isalpha() or not w.isascii() or _PLAIN_WORD.fullmatch(w)]
    return " ".join(words or _LETTERS.findall(text))


def _likeliest(text: str) -> tuple[str, float]:
    """The best language, and its lead over the next."""
    if not _LETTERS.search(text):
        return UNKNOWN, 0.0
    (language, best), (_, second) = _model().rank(f" {text} ")[:2]
    # Text with no known n-gram gives every language the same score.
    return (UNKNOWN if language == "zxx" or best == second else language), best - second


@functools.cache
def _has_rules(language: str) -> bool:
    return language != UNKNOWN and language_text(language, "sentences.toml") is not None


@functools.cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    model.nb_pc = model.nb_pc + [
        _HEAD_START * (_has_rules(code) - (len(code) > 2)) for code in model.nb_classes
    ]
    return model
