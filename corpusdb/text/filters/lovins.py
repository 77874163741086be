"""The stemmer of J. B. Lovins, "Development of a stemming algorithm" (1968)."""

import functools
import re
from typing import NamedTuple

from corpusdb.text.language import language_table

_SHORTEST_STEM = 2
_DOUBLED = re.compile(r"([bdglmnprst])\1$")


class _Rules(NamedTuple):
    conditions: dict[str, re.Pattern[str]]
    """For each ending, what the rest of the word must end with."""
    longest_ending: int
    respelling: re.Pattern[str]
    replacements: list[str]


def stem(word: str) -> str:
    """Remove the longest ending whose condition holds, undouble, and respell what is left."""
    rules = _rules()
    for cut in range(max(_SHORTEST_STEM, len(word) - rules.longest_ending), len(word)):
        condition = rules.conditions.get(word[cut:])
        if condition and condition.match(word, cut):
            word = word[:cut]
            break
    if _DOUBLED.match(word, len(word) - 2):
        word = word[:-1]
    found = rules.respelling.search(word, len(word) - rules.longest_ending)
    if found and found.lastindex:
        return word[: found.start()] + rules.replacements[found.lastindex - 1]
    return word


@functools.cache
def _rules() -> _Rules:
    table = language_table("en", "lovins.toml")
    conditions = {
        ending: re.compile(group["after"])
        for group in table["endings"].values()
        for ending in group["remove"].split()
    }
    respellings = table["respellings"]
    pattern = re.compile("|".join(f"({ending})$" for ending in respellings))
    return _Rules(conditions, max(map(len, conditions)), pattern, list(respellings.values()))
