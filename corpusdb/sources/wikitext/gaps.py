"""Mends punctuation where something was removed, and nowhere else."""

import re

from corpusdb.sources.wikitext.marks import GAP

_SEPARATORS = " \t\xa0,;:–—"
_PAIRS = {"()", "[]", "„”", "„“", "“”", "«»", "»«", "‘’", '""', "⟨⟩", "//"}
_STRENGTH = {";": 3, "–": 2, "—": 2, ",": 1}
_GAP_AND_SEPARATORS = re.compile(f"{GAP}([{GAP}{_SEPARATORS}]*+)")


def close_gaps(text: str) -> str:
    """`a (GAP; b)` becomes `a (b)`, `a (GAP), b` becomes `a, b`, and `a GAP.` becomes `a.`."""
    first, *rest = _GAP_AND_SEPARATORS.split(text)
    kept = [first]
    for after, right in zip(rest[::2], rest[1::2], strict=True):
        left, before = _take_last(kept)
        while _encloses(left, right):
            kept.append(left[:-1])
            left, before = _take_last(kept)
            words = right[1:].lstrip(_SEPARATORS)
            after, right = right[1 : len(right) - len(words)], words
            if not right or len(kept) < 1:
                break
        if left[-1:] in ".!?" and right.startswith(".") and (before or not left):
            between, right = "", right[1:]
        else:
            between = _separator(left[-1:], before, after.replace(GAP, ""), right[:1])
        kept += (left, between + right)
    return "".join(kept)


def _take_last(kept: list[str]) -> tuple[str, str]:
    """Takes back the last piece that holds more than separators, and the separators after it."""
    separators = ""
    while kept:
        piece = kept.pop()
        words = piece.rstrip(_SEPARATORS)
        separators = (piece[len(words) :] + separators)[:8]
        if words:
            if len(words) > 8:
                # Only the end is looked at, and it must not be copied anew for each gap.
                kept.append(words[:-4])
                words = words[-4:]
            return words, separators
    return "", separators


def _encloses(left: str, right: str) -> bool:
    pair = left[-1:] + right[:1]
    if pair in ('""', "//", "»«"):
        # These may as well close one thing and open the next.
        return not left[-2:-1].strip(" (") and not right[1:2].isalnum()
    return pair in _PAIRS


def _separator(left: str, before: str, after: str, right: str) -> str:
    """What stays between two characters, of the separators before and after a gap."""
    if not left or left in "([„":
        return ""
    if right and right in ".!?)]”":
        return ""
    first, second = before.strip()[:1], after.strip()[:1]
    if first and second:
        return (
            after.lstrip(" ")
            if _stronger(second, first) and second in ",;"
            else (after if _stronger(second, first) else before.rstrip() + " ")
        )
    if second in (",", ";", ":"):
        return after.lstrip()
    return before + after


def _stronger(sign: str, other: str) -> bool:
    return _STRENGTH.get(sign, 0) > _STRENGTH.get(other, 0)
