"""The marks that one pass leaves for a later one: control characters, which no dump can hold.

A search for one character goes byte by byte, so these share no byte with common letters.
"""

GAP = "\x0e"
"""Something that shows no words was removed here; the punctuation around it may need mending."""

SEAM = "\x0f"
"""Shows nothing, but keeps its two sides from joining into markup, as `<nowiki/>` does."""

UNKNOWN = "\x10"
"""Stands on each side of the name of a template that has no rule."""

PIPE, EQUALS = "\x11", "\x12"
"""Stand for `|` and `=` where they must not divide a template's arguments."""

ALL = GAP + SEAM + UNKNOWN + PIPE + EQUALS

PARAGRAPH_BREAK = "\n\n" + SEAM
"""What follows it is not at the start of a line, so it is neither a list nor preformatted."""
