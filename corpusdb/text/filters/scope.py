"""Which documents a filter that is made for one language applies to."""

import functools

from corpusdb.text.language import UNKNOWN, language_table


@functools.cache
def applies(name: str, language: str) -> bool:
    """Whoever names such a filter means it for text of unknown language too."""
    return language == UNKNOWN or name in language_table(language, "filters.toml").get("own", ())
