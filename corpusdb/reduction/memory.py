"""Refusing work that cannot fit, before it starts."""

from contextlib import suppress
from pathlib import Path

from corpusdb.errors import CorpusError

_ALWAYS_FITS = 200_000_000
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def free_memory() -> int:
    import psutil

    free = int(psutil.virtual_memory().available)
    with suppress(OSError, ValueError):
        return min(
            free, int(_CONTAINER_LIMIT.read_text()) - int(psutil.Process().memory_info().rss)
        )
    return free


def require_memory(needed: float, work: str, advice: str) -> None:
    if needed > _ALWAYS_FITS and needed > (free := free_memory()):
        raise CorpusError(
            f"{work} would need {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is "
            f"free. {advice}"
        )
