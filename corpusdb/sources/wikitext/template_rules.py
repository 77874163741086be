"""What each template shows, compiled from the `[templates]` and `[tables]` of rule files."""

import functools
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from corpusdb.sources.wikitext.patterns import Arguments, Converter, Pattern, parse_pattern

_NUMBER = re.compile(r"([-+−]?)([0-9]+)(?:\.([0-9]+))?")
_DAY = re.compile(r"[0-3]?[0-9]")
_NUMERAL = re.compile(r"[-+−]?[0-9][0-9.,/+]*")


class Rule(NamedTuple):
    patterns: Sequence[Pattern]
    """The first that can be filled is shown. There are none for a silent template."""
    wildcard: str = ""
    """What the `*` in the rule's name stood for."""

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
        self.converters: dict[str, Converter] = {
            "upper": str.upper,
            "lower": str.lower,
            "numeral": lambda value: value if _NUMERAL.fullmatch(value) else "",
            "day": lambda value: value.lstrip("0") if _DAY.fullmatch(value) else "",
            "number": functools.partial(_format_number, tables.pop("number")),
        }
        for name, table in tables.items():
            self.converters[name] = functools.partial(_look_up, table)
        self._files = [self._compile(file.get("templates", {})) for file in reversed(files)]

    def find(self, key: str) -> Rule | None:
        for exact, wildcards in self._files:
            if key in exact:
                return Rule(exact[key])
            for (start, end), patterns in wildcards.items():
                if key.startswith(start) and key[len(start) :].endswith(end):
                    return Rule(patterns, key[len(start) : len(key) - len(end)])
        return None

    def _compile(
        self, templates: Mapping[str, str | list[str]]
    ) -> tuple[dict[str, list[Pattern]], dict[tuple[str, str], list[Pattern]]]:
        exact, wildcards = {}, {}
        for names, rule in templates.items():
            sources = [rule] if isinstance(rule, str) else rule
            try:
                patterns = [parse_pattern(source, self.converters) for source in sources if source]
            except ValueError as error:
                raise ValueError(f"the rule for {names!r} is malformed: {error}") from None
            for key in map(template_key, names.split("|")):
                start, star, end = key.partition("*")
                if star and (start or end):
                    wildcards[start, end] = patterns
                else:
                    exact[key] = patterns
        return exact, wildcards


def _look_up(table: Mapping[str, str], value: str) -> str:
    key = value.lower()
    return table.get(key) or table.get(key.lstrip("0"), "")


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
