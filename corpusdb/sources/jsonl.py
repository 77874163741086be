"""JSON records: one on each line, or all in one array."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from corpusdb.errors import InputError
from corpusdb.sources.documents import Fields, document_entries, failed_entry, with_distinct_keys
from corpusdb.sources.files import File, check_text
from corpusdb.sources.options import ReadOptions
from corpusdb.sources.records import Entry, Source

_RECORD = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')
# An array, or an object whose first line ends where only more of the object can follow.
_ONE_VALUE = re.compile(r"\s*(?:\[|\{[ \t]*[\r\n])")
# Not strict, since people type tabs inside strings.
_decode = json.JSONDecoder(strict=False).decode


@dataclass(frozen=True)
class JsonLines:
    """JSON records with a text field, as wikiextractor and most data sets have them."""

    suffixes = (".jsonl", ".ndjson", ".json")

    def recognizes(self, file: File) -> bool:
        # wikiextractor's files have no suffix; notebooks and settings have their own.
        return not file.suffix and bool(_RECORD.match(file.head()))

    def read(self, file: File, options: ReadOptions) -> Source:
        read = _whole_file if _ONE_VALUE.match(file.head()) else _line_by_line
        return Source(file.name, with_distinct_keys(read(file, options)))


def _line_by_line(file: File, options: ReadOptions) -> Iterator[Entry]:
    fields = Fields(options)
    for number, line in enumerate(file.unchecked_lines(), 1):
        # Files that were joined carry a byte-order mark in the middle.
        if not (line := line.strip().lstrip("\ufeff")):
            continue
        place = f"{file.label}, line {number},"
        try:
            check_text(line, file.encoding, file.label, number)
            yield fields.entry(_load(line, file.label, number), place)
        except InputError as error:
            yield failed_entry(place, error)


def _whole_file(file: File, options: ReadOptions) -> Iterator[Entry]:
    value = _load(file.text(), file.label, 1)
    yield from document_entries(value if isinstance(value, list) else [value], options, file.label)


def _load(text: str, label: str, first_line: int) -> object:
    try:
        return _decode(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
    except (RecursionError, ValueError):
        line, cause = first_line, "it nests too deeply, or a number is too long"
    raise InputError(f"{label}, line {line}, is not valid JSON: {cause}. Correct or remove it.")
