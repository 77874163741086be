"""What each template shows, compiled from the `[templates]` and `[tables]` of rule files."""

import functools
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from corpusdb.sources.records import Reason
from corpusdb.sources.wikitext.patterns import Arguments, Converter, Pattern, parse_pattern

_NUMBER = re.compile(r"([-+−]?)([0-9]+)(?:\.([0-9]+))?")
_ISO_DATE = re.compile(r"([0-9]{3,4})-(0[1-9]|1[0-2])-([0-3][0-9])")
_DAY = re.compile(r"[0-3]?[0-9]")
_NUMERAL = re.compile(r"[-+−]?[0-9][0-9.,/+]*")


class Rule(NamedTuple):
    patterns: Sequence[Pattern]
    """The first that can be filled is shown. There are none for a silent template."""
    wildcard: str = ""
    """What the `*` in the rule's name stood for."""
    skips: Reason | None = None
    """What a page with this template is, if not an article."""

    def show(self, arguments: Arguments) -> str:
        if self.wildcard:
            arguments["*"] = self.wildcard
        for pattern in self.patterns:
            if shown := pattern.fill(arguments):
                return shown
        return ""


def template_key(name: str) -> str:
    return " ".join(name.replace("_", " ").lower().split())


class TemplateRules:
    """The rules of several files, where a later file overrides an earlier one."""

    def __init__(self, files: Sequence[Mapping[str, Any]]) -> None:
        tables: dict[str, dict[str, str]] = {}
        for file in files:
            for name, table in file.get("tables", {}).items():
                tables.setdefault(name, {}).update({k.lower(): v for k, v in table.items()})
        converters = _converters(tables)
        self._exact: dict[str, list[Pattern]] = {}
        for file in files:
            for names, rule in file.get("templates", {}).items():
                patterns = _compile(names, rule, converters)
                self._exact.update({template_key(name): patterns for name in names.split("|")})
        wildcards = sorted((key for key in self._exact if "*" in key and key != "*"), key=len)
        self._wildcards = [key.partition("*") for key in reversed(wildcards)]

    def find(self, key: str) -> Rule | None:
        """The rule of that name, or else the longest one with a `*` that fits it."""
        if key in self._exact:
            return Rule(self._exact[key])
        for start, star, end in self._wildcards:
            if key.startswith(start) and key[len(start) :].endswith(end):
                return Rule(self._exact[start + star + end], key[len(start) : len(key) - len(end)])
        return None


def _compile(names: str, rule: str | list[str], converters: dict[str, Converter]) -> list[Pattern]:
    sources = [rule] if isinstance(rule, str) else rule
    try:
        return [parse_pattern(source, converters) for source in sources if source]
    except ValueError as error:
        raise ValueError(f"the rule for {names!r} is malformed: {error}") from None


def _converters(tables: dict[str, dict[str, str]]) -> dict[str, Converter]:
    converters: dict[str, Converter] = {
        name: functools.partial(_look_up, table) for name, table in tables.items()
    }
    converters.update(
        upper=str.upper,
        lower=str.lower,
        numeral=lambda value: value if _NUMERAL.fullmatch(value) else "",
        day=lambda value: value.lstrip("0") if _DAY.fullmatch(value) else "",
        number=functools.partial(_format_number, tables["number"]),
        date=functools.partial(_format_date, tables["date"]["after_day"], tables["months"]),
    )
    return converters


def _look_up(table: Mapping[str, str], value: str) -> str:
    key = value.lower()
    return table.get(key) or table.get(key.lstrip("0"), "")


def _format_date(after_day: str, months: Mapping[str, str], value: str) -> str:
    date = _ISO_DATE.fullmatch(value)
    month = date and _look_up(months, date[2])
    return f"{int(date[3])}{after_day} {month} {date[1]}" if date and month else value


def _format_number(style: Mapping[str, str], value: str) -> str:
    """As `{{formatnum:}}` shows it."""
    number = _NUMBER.fullmatch(value)
    if number is None:
        return value
    sign, whole, fraction = number.groups()
    if len(whole) >= len(style["smallest_grouped"]):
        ends = range(len(whole) % 3 or 3, len(whole) + 1, 3)
        whole = style["group"].join(whole[max(end - 3, 0) : end] for end in ends)
    return sign.replace("-", "−") + whole + (style["decimal"] + fraction if fraction else "")
