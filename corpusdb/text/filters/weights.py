"""Filters that change how much a word adds to its count."""

import functools
from dataclasses import dataclass

from corpusdb.errors import OptionError
from corpusdb.options import Options, option_names
from corpusdb.text.filters.morfeusz import Morfeusz, analyser
from corpusdb.text.filters.scope import applies
from corpusdb.text.language import UNKNOWN, language_table
from corpusdb.text.words import Word


@dataclass(frozen=True, kw_only=True)
class _Factors(Options):
    def check(self) -> None:
        for name in option_names(type(self)):
            if getattr(self, name) < 0:
                raise OptionError(f"{name} must be at least 0, not {getattr(self, name)}.")


@dataclass(frozen=True, kw_only=True)
class PosWeights(_Factors):
    """Weighs a word by its part of speech: the source's, or else Morfeusz's likeliest."""

    noun: float = 2.0
    """The factor for nouns."""
    verb: float = 1.5
    """The factor for verbs."""
    adjective: float = 1.0
    """The factor for adjectives."""
    adverb: float = 1.0
    """The factor for adverbs."""
    conjunction: float = 0.5
    """The factor for conjunctions."""
    other: float = 1.0
    """The factor for all other words, and for those whose part of speech is not known."""

    def weight(self, word: Word, language: str) -> float:
        tag = word.tag
        if not tag and applies("morfeusz", language):
            tag = analyser().likeliest_class(word.text)
        part = _parts_of_speech().get(tag.partition(":")[0].strip().lower(), "other")
        return float(getattr(self, part))

    def versions(self, language: str) -> dict[str, str]:
        return Morfeusz().versions(language)


@dataclass(frozen=True, kw_only=True)
class Capitals(_Factors):
    """Weighs words that are written in capitals."""

    factor: float = 2.0
    """The factor for a word with two or more capitals and no small letter."""
    initial: float = 1.0
    """The factor for any other word that starts with a capital."""

    def weight(self, word: Word, language: str) -> float:
        if word.text.isupper() and sum(map(str.isupper, word.text)) > 1:
            return self.factor
        return self.initial if word.text[:1].isupper() else 1.0


@dataclass(frozen=True, kw_only=True)
class Emphasis(_Factors):
    """Weighs words that are written *like this* or _like this_."""

    factor: float = 2.0
    """The factor for an emphasized word."""

    def weight(self, word: Word, language: str) -> float:
        return self.factor if word.emphasized else 1.0


@functools.cache
def _parts_of_speech() -> dict[str, str]:
    table = language_table(UNKNOWN, "parts_of_speech.toml")
    return {tag: part for part, tags in table.items() for tag in tags.split()}
