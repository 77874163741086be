"""What HTML and tagged XML share: a file is one article, and its words may carry more than text."""

from collections.abc import Callable
from typing import NamedTuple

import webencodings

from corpusdb.errors import InputError
from corpusdb.sources.files import File, decode, digest
from corpusdb.sources.options import ReadOptions
from corpusdb.sources.records import Article, Skipped, Source
from corpusdb.text.words import Sentence, Word


class WholeFile(NamedTuple):
    """An entry that is decoded and parsed in a worker."""

    key: str
    revision: str
    title: str
    label: str
    data: bytes
    encoding: str
    language: str | None
    categories: tuple[str, ...]
    parser: Callable[["WholeFile"], Article | Skipped]

    @property
    def size(self) -> int:
        return len(self.data)

    def parse(self) -> Article | Skipped:
        return self.parser(self)

    def decode(self, declared: str | None) -> str:
        """A byte-order mark decides, then the `declared` encoding, then the options."""
        known = webencodings.lookup(declared or "")
        # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        if known is None or known.name.startswith("utf-16"):
            return decode(self.data, self.encoding, self.label)
        try:
            return decode(self.data, known.codec_info.name, self.label)
        except (InputError, LookupError):
            raise InputError(
                f"{self.label} declares the encoding {declared}, but its bytes are in another. "
                "Correct the declaration, or remove it and use --encoding."
            ) from None


def whole_file(
    file: File,
    options: ReadOptions,
    parser: Callable[[WholeFile], Article | Skipped],
    settings: object = None,
) -> Source:
    """`settings` are whatever else changes the result of `parser`."""
    data = file.read()
    revision = digest(data, file.encoding, options.language, file.categories, settings)
    key = "1" if file.on_disk else digest(data)
    entry = WholeFile(
        key,
        revision,
        file.title,
        file.label,
        data,
        file.encoding,
        options.language,
        file.categories,
        parser,
    )
    return Source(file.name, iter([entry]))


def sentence(text: str, words: list[Word]) -> str | Sentence:
    """Plain text, which is cheaper to store, unless some word says more."""
    return text if all(word == Word(word.text) for word in words) else Sentence(text, words)
