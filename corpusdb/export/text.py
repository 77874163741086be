"""The whole text, for training other models."""

from pathlib import Path

from corpusdb.atomic import replacing
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.progress import progress

# By suffix: what one line is, and how many lines to hold at once.
_LINES = {".txt": ("sentences", 10_000), ".jsonl": ("articles", 20)}
TEXT_SUFFIXES = tuple(_LINES)


def write_text(database: Database, path: Path) -> None:
    """`.txt` has one sentence a line; `.jsonl` has one article a line, which `build` reads."""
    if path.suffix.lower() not in _LINES:
        raise CorpusError(f"Cannot write the text to {path}. End the name with .txt or .jsonl.")
    unit, step = _LINES[path.suffix.lower()]
    with (
        database.read() as session,
        replacing(path) as temporary,
        temporary.open("w", encoding="utf-8", newline="\n") as file,
        progress("Writing", getattr(session.row("explore/export_size"), unit), unit) as advance,
    ):
        for rows in session.chunks(f"explore/export_{unit}", step):
            file.write("".join([f"{line}\n" for (line,) in rows]))
            advance(len(rows))
