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
from corpusdb.sources.wikitext.skipping import SkipPage
from corpusdb.sources.wikitext.template_rules import template_key

MAX_DEPTH = 150
"""Templates within templates. MediaWiki stops at 100."""
MAX_SHOWN = 32_000_000
"""Characters that a page's templates show, counted at each depth. MediaWiki stops at 2 million."""

_LONGEST_NAME = 300
_PARAMETER = re.compile(r"\{\{\{(?:[^{}|]*+(?:\|([^{}]*+))?\}\}\}|(!)\}\})")
_NOT_A_NAME = re.compile(r"[^:#\[\]<>\n]*+(?:[\[\]<>]|\n\s*+\S)")
_NAME = re.compile(r"[^\[\]{}<>:\x00-\x1f]{1,100}")


class _Nest(NamedTuple):
    """A template that holds templates."""

    parts: "_Parts"
    depth: int


_Parts = list[str | _Nest]
"""Text at even places, and a template (a nest, or the text between its braces) at odd ones."""

_UNCLOSED = _Nest([], 0)


def expand_templates(text: str, title: str, rules: Rules) -> str:
    text = _PARAMETER.sub(_default, text)
    return restore(_Expander(title, rules).page(_pair_braces(text)))


def _default(parameter: re.Match[str]) -> str:
    """An article has no arguments, so `{{{1|a}}}` shows `a`. `{{{!}}` is the start of a table."""
    return "{|" if parameter[2] else parameter[1] or GAP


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


def _nest(parts: _Parts) -> _Nest:
    depth = 2
    for part in parts[1::2]:
        if not isinstance(part, str):
            depth = max(depth, part.depth + 1)
    if depth > MAX_DEPTH:
        raise SkipPage(Reason.TOO_DEEP, f"templates are nested more than {MAX_DEPTH} deep")
    return _Nest(parts, depth)


class _Expander:
    """Works from the outside in, so that nothing inside an infobox costs any time."""

    def __init__(self, title: str, rules: Rules) -> None:
        self.title = title
        self.rules = rules
        self.shown = 0

    def page(self, parts: _Parts) -> str:
        texts = cast(list[str], parts)
        in_line = False
        for index in range(1, len(parts), 2):
            if last := texts[index - 1].rstrip(" ")[-1:]:
                in_line = last not in "\n="
            template = parts[index]
            shown = "{{" if template is _UNCLOSED else self._expand(template, in_line)
            if shown != GAP:
                in_line = True
            elif texts[index - 1][-1:].isalpha():
                shown = ""  # Nothing is left to mend.
            texts[index] = shown
        return "".join(texts)

    def _expand(self, template: str | _Nest, in_line: bool = True) -> str:
        head = template if isinstance(template, str) else cast(str, template.parts[0])
        name = head.partition("|")[0][:_LONGEST_NAME]
        if ":" in name and (shown := self._function(name, template)) is not None:
            return shown
        rule = self.rules.template_rule(name)
        if rule is None:
            if _NOT_A_NAME.match(name.lstrip()):
                return self._finish("{{" + self._body(template) + "}}")
            return self._unknown(name) if in_line else GAP
        if not (rule.patterns or rule.skips):
            return GAP
        arguments = name_arguments(split_arguments(self._body(template))[1:])
        if rule.skips:
            target = arguments.get("1", "").strip() if rule.skips is Reason.REDIRECT else ""
            raise SkipPage(rule.skips, target or None)
        arguments["PAGENAME"] = self.title
        shown = rule.show(arguments)
        if rule.wildcard and in_line and not shown:
            return self._unknown(name)
        return self._finish(shown)

    def _function(self, name: str, template: str | _Nest) -> str | None:
        """What `{{function:...}}` shows; None if it is no function known here."""
        key = name.partition(":")[0].strip().lower()
        function = FUNCTIONS.get(key)
        rule = None if function else self.rules.template_rule(key + ":")
        if rule and not rule.patterns:
            return GAP
        if function is None and rule is None:
            return None
        values = list(map(str.strip, split_arguments(self._body(template).partition(":")[2])))
        if function:
            return self._finish(function(values).strip())
        return rule and self._finish(rule.show(name_arguments(values)))

    def _body(self, template: str | _Nest) -> str:
        if isinstance(template, str):
            return template
        parts = template.parts
        parts[1::2] = [protect(self._expand(inner)) for inner in parts[1::2]]
        return "".join(cast(list[str], parts))

    def _finish(self, shown: str) -> str:
        self.shown += len(shown)
        if self.shown > MAX_SHOWN:
            raise SkipPage(Reason.TOO_LARGE, f"templates show over {MAX_SHOWN:,} characters")
        if not shown:
            return GAP
        if "\n " in shown:
            shown = shown.replace("\n ", f"\n{SEAM} ")
        if shown[0] in "' :;*#" or shown[-1] in "'\n":
            return SEAM + shown + SEAM
        return shown

    def _unknown(self, name: str) -> str:
        key = template_key(self.rules.template_name(name).partition(":")[0])
        # Without spaces, no later pass can cut the name in two.
        return GAP + UNKNOWN + key.replace(" ", "_") + UNKNOWN if _NAME.fullmatch(key) else GAP
