"""The little language of template rules, such as `{lt|1}[ ({2:languages})]`."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from corpusdb.sources.wikitext.marks import GAP

Arguments = dict[str, str]
Converter = Callable[[str], str]

_TOKEN = re.compile(r"\\(.)|\{([^{}]+)\}|([\[\]{}])|([^\\\[\]{}]+|\\)", re.DOTALL)
_SERIES = re.compile(r"([0-9]+)\.\.(.*)", re.DOTALL)


class Field(NamedTuple):
    """The first of some arguments that is given, converted."""

    names: Sequence[str]
    convert: Converter | None
    is_condition: bool
    """It must be filled, but shows nothing."""

    def fill(self, arguments: Arguments) -> str:
        for name in self.names:
            value = arguments.get(name, "")
            if value and not value.isspace():
                return self.convert(value.strip()) if self.convert else value
        return ""


class Series(NamedTuple):
    """Every numbered argument from one number on."""

    first: int
    separator: str

    def fill(self, arguments: Arguments) -> str:
        numbers = range(self.first, len(arguments) + 1)
        values = (arguments.get(str(number), "").strip() for number in numbers)
        return self.separator.join(filter(None, values))


class Pattern(NamedTuple):
    """Text with fields. It shows nothing unless every field outside `[...]` is filled."""

    parts: Sequence["str | Field | Series | Pattern"]

    def fill(self, arguments: Arguments) -> str:
        shown = ""
        for part in self.parts:
            if isinstance(part, str):
                shown += part
            elif value := part.fill(arguments):
                shown += GAP if isinstance(part, Field) and part.is_condition else value
            elif not isinstance(part, Pattern):
                return ""
        return shown


def parse_pattern(source: str, converters: Mapping[str, Converter]) -> Pattern:
    """Raises `ValueError`, with the cause, if the source is malformed."""
    parts: list[str | Field | Series | Pattern] = []
    optional_from = None
    for escaped, field, bracket, plain in _TOKEN.findall(source):
        if field:
            parts.append(_parse_field(field, converters))
        elif not bracket:
            parts.append(escaped or plain)
        elif bracket == "[" and optional_from is None:
            optional_from = len(parts)
        elif bracket == "]" and optional_from is not None:
            parts[optional_from:] = [Pattern(parts[optional_from:])]
            optional_from = None
        else:
            raise ValueError(f"its {bracket} is out of place; to show the sign, write \\{bracket}")
    if optional_from is not None:
        raise ValueError("its [ is never closed; to show the sign, write \\[")
    return Pattern(parts)


def _parse_field(source: str, converters: Mapping[str, Converter]) -> Field | Series:
    if series := _SERIES.fullmatch(source):
        return Series(int(series[1]), series[2])
    is_condition = "?" in source
    names, _, converter = source.partition("?" if is_condition else ":")
    if converter and converter not in converters:
        known = ", ".join(sorted(converters))
        raise ValueError(f"there is no table {converter!r}; use one of {known}")
    choices = [name.strip() for name in names.split("|")]
    return Field(choices, converters.get(converter), is_condition)
