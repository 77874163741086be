"""Removes tables: wiki ones, HTML ones, and those that a template opens or closes."""

import re

from corpusdb.sources.wikitext.marks import GAP, PARAGRAPH_BREAK

_INDENT = rf"(?>[ \t:{GAP}]++|<(?:div|center)[^<>\n]*+>){{0,9}}"
_EDGE = re.compile(rf"\n(?:[ \t{GAP}]*+\|\}}|{_INDENT}(\{{\|))")
_HTML_EDGE = re.compile(r"<(?:/|())(?i:table)(?:\s[^<>]*+)?>")
_HTML_PART = re.compile("<[tT]")
_ROW = re.compile(r"\n[ \t]*+[|!]")
_HTML_ROW = re.compile(r"<(?i:(t[rdh])(?:\s[^<>]*+)?>(?>[^<]++|<(?!/?\1\b)){0,999}</\1\s*+>)")
# An unclosed table ends at a heading, or at a template on its own line, which may close it.
_LIKELY_END = re.compile(rf"\n(?:=[^\n]*=[ \t]*+\n|{GAP}\n\n(?![ \t]*+[|!]))")
_HOLE = GAP + PARAGRAPH_BREAK + GAP


def remove_tables(text: str) -> str:
    if "{" in text or "}" in text:
        text = _remove(text, _EDGE)
    if "<" in text and _HTML_PART.search(text):
        text = _HTML_ROW.sub(_HOLE, _remove(text, _HTML_EDGE))
    return text


def _remove(text: str, edges: re.Pattern[str]) -> str:
    kept = []
    done = 0
    for start, end in _spans(text, edges):
        if start >= done:
            kept += [text[done:start], PARAGRAPH_BREAK]
            done = end or _likely_end(text, start)
        elif end:
            done = max(done, end)
    kept.append(text[done:])
    return "".join(kept)


def _spans(text: str, edges: re.Pattern[str]) -> list[tuple[int, int]]:
    """Each table's start and end, in order. The end is 0 if it is never closed."""
    spans: list[tuple[int, int]] = []
    opened: list[int] = []
    previous = 0
    for edge in edges.finditer(text):
        if edge[1] is not None:
            opened.append(len(spans))
            spans.append((edge.start(), 0))
        elif opened:
            index = opened.pop()
            spans[index] = (spans[index][0], edge.end())
        else:
            # A template opened this table, so it begins at the section's first row.
            section = max(previous, text.rfind("\n==", previous, edge.start()))
            row = _ROW.search(text, section, edge.start())
            spans.append(((row or edge).start(), edge.end()))
        previous = edge.end()
    return spans


def _likely_end(text: str, start: int) -> int:
    end = _LIKELY_END.search(text, start + 1)
    return end.start() if end else len(text)
