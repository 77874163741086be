"""`report`."""

from pathlib import Path
from typing import Annotated

from corpusdb.cli.common import FLAGS, Db, open_corpus, say
from corpusdb.report.options import ReportOptions


def report(
    db: Db, out: Path, /, *, options: Annotated[ReportOptions, FLAGS] = ReportOptions()
) -> None:
    """
    Parameters
    ----------
    out
        The .html file to write.
    """
    with open_corpus(db) as corpus:
        corpus.report(out, **options.as_keywords())
    say(f"Wrote {out}. Open it in a browser.")
