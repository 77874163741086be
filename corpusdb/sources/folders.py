"""Which files of a folder or an archive count, and the category that their place gives them."""

import os
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpusdb.errors import CorpusWarning, InputError
from corpusdb.text.words import clean

_SQLITE = b"SQLite format 3\0"
_BESIDE_A_DATABASE = re.compile(r"(.+)-(?:wal|shm|journal)")
_SYSTEM_NAMES = ("__macosx", "thumbs.db", "desktop.ini")
_NAMES_SHOWN = 5


def walk(folder: Path) -> Iterator[tuple[Path, tuple[str, ...]]]:
    """Each visible file with its categories, by name. Links are followed, but never in a circle."""
    visited = set()
    for parent, folders, names in os.walk(folder, onerror=_raise, followlinks=True):
        here = Path(parent)
        if here.resolve() in visited:
            folders.clear()
            continue
        visited.add(here.resolve())
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        categories = categories_of(here.relative_to(folder).parts)
        for name in sorted(names):
            path = here / name
            # A broken link counts, so that it is reported. A pipe or a device does not.
            readable = path.is_file() or not path.exists()
            if readable and not is_hidden(name) and not is_database(path):
                yield path, categories


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_NAMES


def is_database(path: Path) -> bool:
    """Whether this is a SQLite file or one of its companions."""
    companion = _BESIDE_A_DATABASE.fullmatch(path.name)
    if path.suffix == ".lock" or (companion and path.with_name(companion[1]).is_file()):
        return True
    try:
        # A database in use is not opened: closing it would drop this process's SQLite locks.
        if Path(f"{path}-wal").exists():
            return True
        with path.open("rb", buffering=0) as file:
            start = file.read(len(_SQLITE))
        return start == _SQLITE or (not start and Path(f"{path}.lock").exists())
    except OSError:
        return False  # Reading it will say why.


def categories_of(folders: Sequence[str]) -> tuple[str, ...]:
    return (clean("/".join(folders)),) if folders else ()


def report_unknown(place: str, names: Sequence[str], *, any_known: bool) -> None:
    """One warning for all the files of unknown kinds, or an error if there are no others."""
    shown = ", ".join(names[:_NAMES_SHOWN])
    if len(names) > _NAMES_SHOWN:
        shown += f" and {len(names) - _NAMES_SHOWN:,} more"
    advice = "To read every file as plain text, add --input-format text."
    if names and any_known:
        message = f"Passed over files of no known kind in {place}: {shown}. {advice}"
        warnings.warn(message, CorpusWarning, stacklevel=2)
    elif names:
        raise InputError(f"{place} holds only files of no known kind: {shown}. {advice}")
    elif not any_known:
        raise InputError(f"{place} holds no files to read. Check the path.")


def _raise(error: OSError) -> None:
    raise error
