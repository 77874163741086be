"""A template's arguments, and the parser functions that choose among theirs."""

import re
from collections.abc import Callable

from corpusdb.sources.wikitext.marks import EQUALS, PIPE
from corpusdb.sources.wikitext.patterns import Arguments

_LINK = re.compile(r"\[\[(?>[^\[\]]++|\[\[[^\[\]]*+\]\]){0,999}\]\]")
_TAG = re.compile(r"<[a-zA-Z][^<>|]*+>")


def protect(text: str) -> str:
    """Keep the text in one piece when the arguments around it are divided."""
    return text.replace("|", PIPE).replace("=", EQUALS)


def restore(text: str) -> str:
    return text.replace(PIPE, "|").replace(EQUALS, "=")


def split_arguments(text: str) -> list[str]:
    if "[[" in text:
        text = _LINK.sub(lambda link: protect(link[0]), text)
    if "<" in text:
        text = _TAG.sub(lambda tag: protect(tag[0]), text)
    return text.split("|")


def name_arguments(values: list[str]) -> Arguments:
    """As in MediaWiki, only named values are stripped. `-1` is the last one without a name."""
    arguments = {}
    number = 0
    for value in values:
        if "=" in value:
            name, _, value = value.partition("=")
            arguments[name.strip()] = value.strip()
        else:
            number += 1
            arguments[str(number)] = arguments["-1"] = value
    return arguments


def _nth(values: list[str], index: int) -> str:
    return values[index] if index < len(values) else ""


def _switch(values: list[str]) -> str:
    default, matched = "", False
    for value in values[1:]:
        case, equals, result = value.partition("=")
        matched = matched or case.strip() == values[0]
        if equals and matched:
            return result
        if case.strip() == "#default":
            default = result
    return values[-1] if len(values) > 1 and "=" not in values[-1] else default


FUNCTIONS: dict[str, Callable[[list[str]], str]] = {
    "#if": lambda values: _nth(values, 1 if values[0] else 2),
    "#ifeq": lambda values: _nth(values, 2 if values[0] == _nth(values, 1) else 3),
    # Other pages are out of sight, and the branch for a missing one shows plain words.
    "#ifexist": lambda values: _nth(values, 2) or _nth(values, 1),
    "#switch": _switch,
    "#tag": lambda values: _nth(values, 1) if values[0] in ("poem", "span", "nowiki") else "",
    "lcfirst": lambda values: values[0][:1].lower() + values[0][1:],
    "ucfirst": lambda values: values[0][:1].upper() + values[0][1:],
}
"""Each takes its stripped arguments, of which the first is what follows the colon."""
