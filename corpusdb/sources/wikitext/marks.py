"""The marks that one pass leaves for a later one: control characters, which no dump can hold."""

GAP = "\x01"
"""Something that shows no words was removed here; the punctuation around it may need mending."""

SEAM = "\x02"
"""Shows nothing, but keeps its two sides from joining into markup, as `<nowiki/>` does."""

UNKNOWN = "\x03"
"""Stands on each side of the name of a template that has no rule."""

PIPE, EQUALS = "\x04", "\x05"
"""Stand for `|` and `=` where they must not divide a template's arguments."""

ALL = GAP + SEAM + UNKNOWN + PIPE + EQUALS

PARAGRAPH_BREAK = "\n\n" + SEAM
"""What follows it is not at the start of a line, so it is neither a list nor preformatted."""
