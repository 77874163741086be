"""Which part of the sources to take."""

import unicodedata
from dataclasses import dataclass

from corpusdb.options import Options


@dataclass(frozen=True, kw_only=True)
class SliceOptions(Options):
    limit: int | None = None
    """Stop after this many articles."""
    category: tuple[str, ...] = ()
    """Take only the articles in this category. May be repeated."""

    def check(self) -> None:
        self.require_at_least(1, "limit")


def category_key(name: str) -> str:
    """The same for a category's name however it is typed."""
    return " ".join(unicodedata.normalize("NFC", name).replace("_", " ").split()).casefold()
