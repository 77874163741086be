"""Output files that appear whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpusdb.errors import CorpusError

_SQLITE_SIGNATURE = b"SQLite format 3\0"
_NEXT_STEPS: dict[int | None, str] = {
    errno.ENOSPC: "Free some space, or write to another disk.",
    errno.EDQUOT: "Free some space, or write to another disk.",
    errno.EFBIG: "Write to a disk that allows larger files.",
}


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields an empty file with the suffix of `path`, which becomes `path` if the block succeeds.

    After any failure, what was at `path` is still there and nothing else is left behind.
    """
    check_replaceable(path)
    with _explaining_failure(path):
        if path.exists() and not path.is_file():
            yield path  # A pipe or a device such as /dev/stdout is written to, never replaced.
            return
        target = Path(os.path.realpath(path))  # A symbolic link stays a link.
        temporary = target.with_name(f".corpusdb-{secrets.token_hex(8)}{path.suffix}")
        # A private file's new content is private from its first byte.
        temporary.touch(target.stat().st_mode & 0o777 | 0o600 if target.exists() else 0o666)
        try:
            yield temporary
            if target.exists():
                shutil.copymode(target, temporary)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def check_replaceable(path: Path) -> None:
    """Raise what `replacing` would raise at its start, so that long work is not done in vain."""
    with _explaining_failure(path):
        if path.is_dir():
            problem = "it is a folder. Name a file."
        elif not path.parent.is_dir():
            problem = f"there is no folder {path.parent}. Create it first."
        elif path.is_file() and _is_database(path):
            problem = "it is an SQLite database, which would be lost. Choose another name."
        elif not os.access(path if path.exists() else path.parent, os.W_OK):
            problem = "permission denied. Choose another place, or change its permissions."
        else:
            return
    raise CorpusError(f"Cannot write {path}: {problem}")


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_SIGNATURE)) == _SQLITE_SIGNATURE


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has had enough, as `head` does: the caller decides what that means.
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else str(error)
        next_step = _NEXT_STEPS.get(error.errno, "Choose another name or place.")
        raise CorpusError(f"Cannot write {path}: {cause}. {next_step}") from error
