"""Replaces each `{{template}}` with the words that it shows, if any."""

import re
from typing import NamedTuple, cast

from corpusdb.sources.records import Reason
from corpusdb.sources.wikitext.arguments import (
    FUNCTIONS,
    name_arguments,
    protect,
    restore,
    split_arguments,
)
from corpusdb.sources.wikitext.marks import GAP, SEAM, UNKNOWN
from corpusdb.sources.wikitext.rules import Rules
from corpusdb.sources.wikitext.template_rules import template_key

MAX_DEPTH = 200
"""Templates within templates. MediaWiki stops at 100."""
MAX_GROWTH = 32_000_000
"""Characters that templates may add to a page. MediaWiki stops at 2 million."""

_PARAMETER = re.compile(r"\{\{\{[^{}|]*+(?:\|([^{}]*+))?\}\}\}")
_NOT_A_NAME = re.compile(r"[^:#\[\]<>\n]*+(?:[\[\]<>]|\n\s*+\S)")
_NAME = re.compile(r"[^\[\]{}<>:\x00-\x1f]{1,100}")


class LimitError(Exception):
    """The page is past a limit."""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


class _Nest(NamedTuple):
    """A template that holds templates."""

    parts: "_Parts"
    depth: int


_Parts = list[str | _Nest]
"""Text at even places, and a template (a nest, or the text between its braces) at odd ones."""


def expand_templates(text: str, title: str, rules: Rules) -> str:
    if "{{{" in text:
        text = _PARAMETER.sub(lambda use: use[1] or GAP, text).replace("{{{!}}", "{|")
    return restore(_Expander(title, rules).page(_pair_braces(text)))


def _pair_braces(text: str) -> _Parts:
    """Braces without a partner stay in the text, as they do on the rendered page."""
    pieces = iter(text.split("{{"))
    parts: _Parts = [next(pieces)]
    opened: list[int] = []
    for piece in pieces:
        body, closed, after = piece.partition("}}")
        if not closed:
            opened.append(len(parts))
            parts += ("", piece)
        elif not opened or "}}" not in after:
            parts += (body, after)
        else:
            after, *tails = after.split("}}", len(opened))
            parts += (body, after)
            for tail in tails:
                start = opened.pop()
                parts[start:] = (_nest(parts[start + 1 :]), tail)
    for start in opened:
        parts[start] = _UNCLOSED
    return parts


_UNCLOSED = _Nest([], 0)


def _nest(parts: _Parts) -> _Nest:
    depth = 2
    for part in parts[1::2]:
        if not isinstance(part, str) and part.depth >= depth:
            depth = part.depth + 1
    if depth > MAX_DEPTH:
        raise LimitError(Reason.TOO_DEEP, f"templates are nested more than {MAX_DEPTH} deep")
    return _Nest(parts, depth)


class _Expander:
    """Works from the outside in, so that nothing inside an infobox costs any time."""

    def __init__(self, title: str, rules: Rules) -> None:
        self.title = title
        self.rules = rules
        self.growth = 0

    def page(self, parts: _Parts) -> str:
        texts = cast(list[str], parts)
        for index in range(1, len(parts), 2):
            template = parts[index]
            if template is _UNCLOSED:
                texts[index] = "{{"
                continue
            before, after = texts[index - 1], texts[index + 1]
            alone = before.endswith("\n") and after.startswith("\n")
            texts[index] = self._expand(template, alone)
        return "".join(texts)

    def _expand(self, template: str | _Nest, alone: bool = False) -> str:
        head = template if isinstance(template, str) else cast(str, template.parts[0])
        name = head.partition("|")[0]
        if ":" in name and (shown := self._function(name, template)) is not None:
            return shown
        rule = self.rules.template_rule(name)
        if rule is None:
            if _NOT_A_NAME.match(name.lstrip()):
                return "{{" + self._body(template) + "}}"
            return GAP if alone else self._unknown(name)
        if not rule.patterns:
            return GAP
        body = self._body(template)
        arguments = name_arguments(split_arguments(body)[1:])
        arguments["PAGENAME"] = self.title
        return self._finish(rule.show(arguments), body)

    def _function(self, name: str, template: str | _Nest) -> str | None:
        """What `{{function:...}}` shows; None if it is no function known here."""
        key = name.partition(":")[0].strip().lower()
        function = FUNCTIONS.get(key)
        rule = None if function else self.rules.template_rule(key + ":")
        if rule and not rule.patterns:
            return GAP
        if function is None and rule is None:
            return None
        body = self._body(template)
        values = [value.strip() for value in split_arguments(body.partition(":")[2])]
        if function:
            return self._finish(function(values).strip(), body)
        return rule and self._finish(rule.show(name_arguments(values)), body)

    def _body(self, template: str | _Nest) -> str:
        if isinstance(template, str):
            return template
        parts = template.parts
        parts[1::2] = [protect(self._expand(inner)) for inner in parts[1::2]]
        return "".join(cast(list[str], parts))

    def _finish(self, shown: str, body: str) -> str:
        self.growth += max(len(shown) - len(body), 0)
        if self.growth > MAX_GROWTH:
            raise LimitError(Reason.TOO_LARGE, f"templates add over {MAX_GROWTH:,} characters")
        if not shown:
            return GAP
        if "\n " in shown:
            shown = shown.replace("\n ", f"\n{SEAM} ")
        if shown[0] in "' :;*#" or shown[-1] == "'":
            return SEAM + shown + SEAM
        return shown

    def _unknown(self, name: str) -> str:
        key = template_key(self.rules.template_name(name).partition(":")[0])
        return f"{GAP}{UNKNOWN}{key}{UNKNOWN}" if _NAME.fullmatch(key) else GAP
