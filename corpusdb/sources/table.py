"""CSV and TSV files: a row is a document."""

import csv
import itertools
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from corpusdb.errors import InputError
from corpusdb.sources.documents import Fields, failed_entry, with_distinct_keys
from corpusdb.sources.files import DOCUMENT_LIMIT, File, check_text
from corpusdb.sources.options import ReadOptions
from corpusdb.sources.records import Entry, Source

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 20
_RETRIES = 10


@dataclass(frozen=True)
class Table:
    """CSV or TSV with a header row that names a text column."""

    suffixes = (".csv", ".tsv")

    def read(self, file: File, options: ReadOptions) -> Source:
        return Source(file.name, with_distinct_keys(_entries(file, options)))


def _entries(file: File, options: ReadOptions) -> Iterator[Entry]:
    csv.field_size_limit(max(csv.field_size_limit(), DOCUMENT_LIMIT))
    fields = Fields(options, require_named=True)
    lines = enumerate(file.unchecked_lines(), 1)
    names, delimiter = _header(lines, fields, file)
    text_column = names.index(fields.find(tuple(names), file.label)["text"])
    for number, written, cells in _rows(lines, delimiter, len(names), file.label):
        place = f"{file.label}, line {number},"
        try:
            check_text(written, file.encoding, file.label, number)
            if cells is None:
                raise InputError(
                    f"{place} has a quotation mark that is not closed where its cell ends. "
                    'Quote the whole cell and double the marks inside it, as in "a ""b"" c".'
                )
            if len(names) == 1 and len(cells) > 1:
                cells = [written]  # A lone column is typed without quotes around its commas.
            if not any(map(str.strip, cells)) or cells == names:
                continue
            if len(cells) <= text_column or any(map(str.strip, cells[len(names) :])):
                raise InputError(
                    f"{place} has {len(cells)} cell(s), but the header has {len(names)}. "
                    f"Put quotation marks around text that holds {delimiter!r} or a line break."
                )
            padded = itertools.chain(cells, itertools.repeat(""))
            yield fields.entry(dict(zip(names, padded, strict=False)), place)
        except InputError as error:
            yield failed_entry(place, error)


def _header(lines: Iterator[tuple[int, str]], fields: Fields, file: File) -> tuple[list[str], str]:
    """The names and the delimiter of the first line that names the text column."""
    refusals: list[tuple[int, InputError]] = []
    for number, line in itertools.islice(lines, _LINES_ABOVE_HEADER):
        check_text(line, file.encoding, file.label, number)
        splits = {
            delimiter: next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            for delimiter in ("\t" + _DELIMITERS if file.suffix == ".tsv" else _DELIMITERS)
        }
        for delimiter, names in sorted(splits.items(), key=lambda split: -len(split[1])):
            try:
                fields.find(tuple(names), file.label)
            except InputError as error:
                refusals.append((len(names), error))
            else:
                return names, delimiter
    # The first line with several cells is the likeliest header.
    likeliest = max(refusals, key=lambda refusal: min(refusal[0], 2), default=None)
    raise likeliest[1] if likeliest else InputError(f"{file.label} is empty: it has no header row.")


def _rows(
    lines: Iterator[tuple[int, str]], delimiter: str, width: int, label: str
) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each row's first line number, its text and its cells, which are None if it is misquoted.

    A quotation mark that is never closed swallows later lines, so those are read again.
    """
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []
    retried = furthest = 0

    def feed() -> Iterator[str]:
        while item := (again.popleft() if again else next(lines, None)):
            taken.append(item)
            yield item[1]

    while True:
        taken.clear()
        try:
            cells = next(
                csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True)
            )
        except StopIteration:
            return
        except csv.Error:
            cells = None
        number, first = taken[0]
        # Much TSV is written without quoting: there a quotation mark is only text.
        unquoted = delimiter == "\t" and (cells is None or _are_whole_rows(taken, width))
        if cells is not None and not unquoted:
            yield number, "".join(line for _, line in taken), cells
            continue
        yield number, first, first.rstrip("\r\n").split("\t") if unquoted else None
        again.extendleft(reversed(taken[1:]))
        retried, furthest = retried + len(taken) - 1, max(furthest, taken[-1][0])
        if retried > _RETRIES * furthest:
            raise InputError(
                f"{label} has too many unclosed quotation marks to be read past line {number}. "
                "Save it again as CSV."
            )


def _are_whole_rows(lines: list[tuple[int, str]], width: int) -> bool:
    return len(lines) > 1 and width > 1 and all(line.count("\t") == width - 1 for _, line in lines)
