"""Removes References, See also and their like, with their subsections."""

import re

from corpusdb.sources.wikitext.marks import GAP
from corpusdb.sources.wikitext.rules import Rules

_HEADING_UP_TO = {
    depth: re.compile(rf"\n{GAP}*+={{1,{depth}}}+[^=\n][^\n]*=") for depth in range(1, 7)
}
_RUNNING_TEXT = re.compile(r"\n(?:\w|''|\[\[[^:\[\]\n]*+\]\])[^\n]{30}")


def remove_closing_sections(text: str, rules: Rules) -> str:
    sections = []
    position = 0
    while heading := rules.closing_heading.search(text, position):
        # `= References =` does not take the page's ordinary sections with it.
        depth = max(len(heading[1]), 2)
        following = _HEADING_UP_TO[depth].search(text, heading.end())
        position = following.start() if following else len(text)
        sections.append((heading.start(), position, depth, heading[2]))

    kept = []
    rest = len(text)
    only_closing_follows = True
    for start, end, depth, may_be_prose in reversed(sections):
        only_closing_follows = only_closing_follows and end == rest
        at_the_end = only_closing_follows and depth == 2
        if may_be_prose and not at_the_end and _RUNNING_TEXT.search(text, start, end):
            continue
        kept.append(text[end:rest])
        rest = start
    kept.append(text[:rest])
    return "".join(reversed(kept)) + "\n"
