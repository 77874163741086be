"""Where sentences end: rules that hold in most languages, and each language's abbreviations."""

import functools
import re
from collections.abc import Callable

from corpusdb.text.language import language_table
from corpusdb.text.words import WORD

_STOP = re.compile(r"""[.!?…]["'”“’»«)\]]* """)
_OPENERS = "\"'„“‘‚«»([¿¡–—- "


@functools.cache
def sentence_splitter(language: str) -> Callable[[str], list[str]]:
    """A function from one cleaned paragraph to its sentences, each of which holds a word."""
    inside = frozenset(language_table(language, "sentences.toml").get("inside", "").split())

    def split(text: str) -> list[str]:
        sentences, start = [], 0
        for stop in _STOP.finditer(text):
            at, end = stop.span()
            word = text[text.rfind(" ", 0, at) + 1 : at].lstrip(_OPENERS)
            if text[end : end + 4].lstrip(_OPENERS)[:1].islower():
                continue
            if text[at] == "." and (word.lower() in inside or (len(word) == 1 and word.isupper())):
                continue
            sentences.append(text[start : end - 1])
            start = end
        sentences.append(text[start:])
        return list(filter(WORD.search, sentences))

    return split
