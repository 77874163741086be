"""Which documents a filter that is made for one language applies to."""

import functools

from corpusdb.text.language import UNKNOWN, language_table, shipped_languages


@functools.cache
def applies(name: str, language: str) -> bool:
    """Whoever names such a filter means it for text of unknown language too."""
    return language == UNKNOWN or name in language_table(language, "filters.toml").get("own", ())


def languages_of(name: str) -> list[str]:
    """The languages that a filter is made for; none if it serves any."""
    return [code for code in shipped_languages() if code != UNKNOWN and applies(name, code)]
