"""Progress on standard error, for work that lasts long enough to need it."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_VARIABLE = "CORPUSDB_QUIET"


@contextmanager
def progress(
    task: str, total: float | None = None, unit: str = ""
) -> Iterator[Callable[[float], object]]:
    """Yields a function that takes the amount of work just done. Quick work shows nothing."""
    if os.environ.get(QUIET_VARIABLE) or sys.stderr is None:
        yield lambda amount: None
        return
    from tqdm import tqdm

    # A log file gets a line now and then, not an animation.
    live = sys.stderr.isatty() or "ipykernel" in sys.modules
    with tqdm(
        desc=task,
        total=total,
        unit=unit if unit == "B" else f" {unit}",
        unit_scale=True,
        leave=not live,
        delay=0.5 if live else 2,
        mininterval=0.1 if live else 5,
        maxinterval=60,
        miniters=0,
    ) as bar:
        yield bar.update
