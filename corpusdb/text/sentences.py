"""Where sentences end: rules that hold in most languages, and each language's abbreviations."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable
from enum import IntEnum, auto

from corpusdb.text.language import UNKNOWN, language_table, language_text
from corpusdb.text.words import WORD

_RULES = "sentences.toml"

# How far, in characters, a rule may look. This is what keeps the time linear.
_REACH = 80

# These serve only to settle common cases early; the rules give other letters the same answer.
_SMALL = "a-zß-öø-ÿąćęłńśźżа-я"
_CAPITAL = "A-ZÀ-ÖØ-ÞĄĆĘŁŃŚŹŻА-Я"

# What may follow a stop and still belong to its sentence: quotation marks, brackets, footnotes.
_CLOSERS = r"""(?:["'”“’‘»«)\]]|\[\d{1,3}\]| »(?= )){0,6}"""
_ANY_STOP = re.compile(rf"[.!?…؟।։።]{_CLOSERS} ")
_STOP_WITHOUT_SPACE = re.compile(r"(?<=[。！？])(?![。！？」』”）])|(?<=[。！？][」』”）])")
_NEXT_WORD = re.compile(r"""(?:[-–—•*>"'„“”‘‚«»(\[¿¡$£€#@_] ?){0,4}(\w+)(\.?)""")
_OPENERS = "\"'„“‘‚«»([¿¡–—-"
_ROMAN = re.compile(r"[IVXLC]+(?:[-–/][IVXLC]+)?")
_ORDINAL = re.compile(r"\d{1,3}(?:\.?[-–/]\d{1,3})?")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.-?)+[^\W\d_]")
_JOINER = re.compile(r"(?<!\.)[-–/(]")
_TWO_WORDS = re.compile(r"[^\W\d]++ \w")
_OPEN_TITLE = re.compile(r"\w „[^„”“]*+$")
_LONE_NAME = re.compile(rf"[{_CAPITAL}][{_SMALL}]{{2,}} [{_CAPITAL}][{_SMALL}]{{3,}}\.(?: |\n|$)")
_VOWELLESS = re.compile(r"[b-df-hj-np-tv-xzłśżź]+")


class _Ends(IntEnum):
    """How often an abbreviation is the last word of a sentence."""

    NEVER = auto()
    SELDOM = auto()
    OFTEN = auto()


@functools.cache
def sentence_splitter(language: str) -> Callable[[str], list[str]]:
    """A function from one cleaned paragraph to its sentences, each of which holds a word."""
    return _Splitter(language).split


class _Splitter:
    def __init__(self, language: str) -> None:
        rules = language_table(language, _RULES) or language_table(UNKNOWN, _RULES)
        self._any_script = rules.get("any_script", False)
        listed = {word: ends for ends in _Ends for word in rules[ends.name.lower()].split()}
        # With a capital, an abbreviation may as well be a name, and one letter is an initial.
        self._abbreviations = {
            word[0].upper() + word[1:]: max(ends, _Ends.SELDOM)
            for word, ends in listed.items()
            if len(word) > 1
        } | listed
        lines = (language_text(language, "stopwords.txt") or "").splitlines()
        stop_words = [word for line in lines if line[:1] != "#" for word in line.split()]
        self._starters = {*map(str.capitalize, stop_words + rules.get("starters", "").split())}
        self._time_words = {*rules.get("time_words", "").split()}
        self._before_ordinals = {*rules.get("before_ordinals", "").split()}
        self._before_letters = {*rules.get("before_letters", "").split()}
        self._numerals_after_names = {*rules.get("numerals_after_names", "").split()}
        self._multipliers = {*rules.get("multipliers", "").split()}
        self._plural_endings = tuple(rules.get("plural_endings", "").split())
        self._clause_openers = {*rules.get("clause_openers", "").split()}
        self._counted = tuple(rules.get("counted", "").split())
        self._plain_end = _plain_end(self._abbreviations)
        self._doubtful_dot = _doubtful_dot(rules["never"].split())

    def split(self, text: str) -> list[str]:
        """Marks each end with a line break, which a cleaned paragraph cannot hold."""
        text = self._plain_end.sub(".\n", text)
        uncased = text.islower() and text[-1] in ".!?"
        if uncased or self._any_script or "?" in text or "!" in text or "…" in text:
            text = self._mark_ends(text, _ANY_STOP, uncased)
        elif self._doubtful_dot.search(text):
            text = self._mark_ends(text, self._doubtful_dot, uncased)
        if self._any_script and ("。" in text or "！" in text or "？" in text):
            text = _STOP_WITHOUT_SPACE.sub("\n", text).replace("\n ", "\n")
        return [part for part in text.split("\n") if part[:1].isalpha() or WORD.search(part)]

    def _mark_ends(self, text: str, stops: re.Pattern[str], uncased: bool) -> str:
        parts = []
        start = 0
        for stop in stops.finditer(text):
            at, end = stop.span()
            before = text[max(start, at - _REACH) : at].rpartition("\n")[2]
            after = text[end : end + _REACH]
            is_end = self._is_end(before, stop[0], after, uncased)
            if is_end and not _in_aside(before, stop[0] + after):
                parts.append(text[start : end - 1])
                start = end
        return "\n".join([*parts, text[start:]])

    def _is_end(self, before: str, stop: str, after: str, uncased: bool) -> bool:
        """`before` is the sentence so far, or its last words."""
        word = before.rpartition(" ")[2].lstrip(_OPENERS)
        ends = self._how_often_last(word) if stop == ". " else None
        following = _NEXT_WORD.match(after)
        if not following or ends is _Ends.NEVER:
            return False
        next_word = following[1]
        if next_word[0].islower():
            # Names such as "iPhone" start sentences too.
            can_start = next_word[1:2].isupper() or (uncased and after[0].isalpha())
            return can_start and not ends and len(word) > 3 and word.isalpha()
        if next_word[0].isdigit() and after[0] in "([":
            return False
        is_initial = len(next_word) == 1 and bool(following[2])
        starter = next_word in self._starters and not is_initial
        if stop != ". ":
            return starter or not _closes_title(before, stop, after)
        words = before.split()
        if ends and next_word == "I" and word.islower() and self._counted:
            return False  # a volume or a part, as in "t. I"
        if ends is _Ends.SELDOM:
            return len(words) > 1 and (starter or self._is_label(words[-2], word, after))
        if ends is _Ends.OFTEN:
            if word in self._multipliers and self._is_amount_of(next_word):
                return starter
            goes_on = _is_number(next_word) or after[0] in "-–—" or self._only_dates_clause(words)
            return starter or not (goes_on or _LONE_NAME.match(after))
        if _ORDINAL.fullmatch(word) or _ROMAN.fullmatch(word):
            return len(words) > 1 and (starter or not self._is_ordinal(words, next_word))
        return True

    def _how_often_last(self, word: str) -> _Ends | None:
        """None if the word is no abbreviation."""
        if not word.isalpha():
            word = _JOINER.split(word)[-1]
        if known := self._abbreviations.get(word):
            return known
        if (len(word) == 1 and word.isupper()) or _DOTTED.fullmatch(word):
            return _Ends.SELDOM if self._starters else _Ends.NEVER
        return _Ends.OFTEN if _VOWELLESS.fullmatch(word) else None

    def _is_amount_of(self, word: str) -> bool:
        """Whether the word may follow a number, as a currency or a people does."""
        return word.isupper() or word.endswith(self._plural_endings)

    def _is_label(self, previous: str, letter: str, after: str) -> bool:
        """Whether a capital with a dot is no initial, as in "vitamin C." or "Mieszko I."."""
        if not _TWO_WORDS.match(after):
            return False
        if letter in self._numerals_after_names and previous.isalpha() and previous.istitle():
            return previous not in self._starters
        return len(letter) == 1 and letter.isupper() and previous in self._before_letters

    def _is_ordinal(self, before: list[str], after: str) -> bool:
        """Whether the dot after a number means "-th", in a language that writes it so."""
        if not self._counted:
            return False
        if after.startswith(self._counted) or (before[-1][0].isdigit() and _is_number(after)):
            return True
        previous = before[-2].lstrip(_OPENERS).lower()
        opens_clause = previous in self._time_words and self._only_dates_clause(before)
        return opens_clause or previous in self._before_ordinals

    def _only_dates_clause(self, before: list[str]) -> bool:
        """Whether the clause so far is no more than "W maju 1874 r.", so that it must go on."""
        for word in reversed(before[:-1]):
            word = word.strip(_OPENERS + ".,")
            if word.lower() in self._clause_openers:
                break
            if word and not (word.lower() in self._time_words or _is_number(word)):
                return False
        return True


def _is_number(word: str) -> bool:
    """A lone I is more often a word than a number."""
    return word[0].isdigit() or (word != "I" and bool(_ROMAN.fullmatch(word)))


def _closes_title(before: str, stop: str, after: str) -> bool:
    """Whether the stop belongs to a title within the sentence: `film „Kto tam?” Jana Mgły`."""
    closes = stop[0] in "?!" and stop[1] in "”“" and after[0].isalpha()
    return closes and bool(_OPEN_TITLE.search(before))


def _in_aside(before: str, after: str) -> bool:
    """Whether a stop is within short brackets that opened in the middle of the sentence."""
    return before.rfind("(") > max(0, before.rfind(")")) and ")" in after


def _plain_end(abbreviations: Iterable[str]) -> re.Pattern[str]:
    """Most ends: a dot between a long word or a year and a capital, outside brackets."""
    long = [word for word in abbreviations if len(word) >= 4]
    prose = rf"[^()]{{0,{_REACH}}}+"
    longer_than_any = rf"(?<=[{_SMALL}]{{{max(map(len, long), default=0) + 1}}}\. )"
    return re.compile(
        rf"\. (?=[{_CAPITAL}])(?<=(?:[{_SMALL}]{{4}}|\d{{4}}|...[)”])\. )"
        rf"(?:{longer_than_any}|{_not_after(long)})(?!{prose}(?:\({prose}\){prose})?\))"
    )


def _doubtful_dot(never_last: Iterable[str]) -> re.Pattern[str]:
    """The dots that may be ends. One fixed first character is found much faster than a set."""
    return re.compile(rf"\.{_CLOSERS} (?![{_SMALL}][{_SMALL} ]){_not_after(never_last)}")


def _not_after(abbreviations: Iterable[str]) -> str:
    """A pattern that fails after any of these words, its dot and a space."""
    # Each look-behind must have one length.
    groups = itertools.groupby(sorted(abbreviations, key=len), key=len)
    choices = ("|".join(map(re.escape, words)) for _, words in groups)
    return "".join(rf"(?<!(?<![\w.'’])(?:{choice})\. )" for choice in choices)
