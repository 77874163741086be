"""Run every command on a dump, and print its time and its peak memory over all its processes.

python benchmarks/scale.py DUMP FOLDER
"""

import itertools
import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from timing import ENVIRONMENT

from corpusdb import Corpus

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
WORD = "gwiazda"


def watch(label: str, *words: object) -> None:
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "corpusdb", *map(str, words), "--quiet"]
    process = psutil.Popen(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.1)
    if process.returncode:
        raise RuntimeError(f"{words} failed")
    print(f"| {label} | {time.perf_counter() - started:.1f} | {peak / 1e6:,.0f} |", flush=True)


def write_further_articles(corpus: Corpus, path: Path, count: int) -> None:
    """Stored texts again, as new documents."""
    with path.open("w", encoding="utf-8") as out:
        for span in corpus.sql("SELECT id, first_sentence, last_sentence FROM articles")[:count]:
            rows = corpus.sql("SELECT text FROM sentences WHERE id BETWEEN ? AND ?", span[1:])
            record = {"id": span.id, "language": "pl", "text": " ".join(itertools.chain(*rows))}
            out.write(json.dumps(record) + "\n")


def main(dump: Path, folder: Path) -> None:
    folder.mkdir()
    db, more = folder / "wiki.db", folder / "more.jsonl"
    print("| Command | Seconds | Peak MB |\n|---|--:|--:|")
    watch("`build`", "build", db, dump)
    with Corpus(db) as corpus:
        info = corpus.info()
        text = corpus.sql("SELECT sum(length(CAST(text AS BLOB))) FROM sentences")[0][0]
        title = corpus.sql("SELECT title FROM articles LIMIT 1")[0].title
        write_further_articles(corpus, more, info["articles"] // 100)
    watch("`build` with 1% more articles", "build", db, more)
    watch("`export` to `.mat`", "export", db, folder / "wiki.mat")
    watch("`matrix --weighting bm25`", "matrix", db, "--name", "bm25", "--weighting", "bm25")
    watch("`matrix --level paragraph`", "matrix", db, "--name", "fine", "--level", "paragraph")
    watch("`cluster`", "cluster", db)
    watch("`prepare --only scoring`", "prepare", db, "--only", "scoring")
    watch("`prepare --only exploring`", "prepare", db, "--only", "exploring")
    watch("`score`, 20 lists", "score", db, EXAMPLES / "hypotheses.jsonl")
    for name in ("search", "kwic", "collocations"):
        watch(f"`{name}`", name, db, WORD)
    for name in ("similar", "keywords", "show"):
        watch(f"`{name}`", name, db, title)
    watch("`freq`", "freq", db)
    watch("`assign`", "assign", db, WORD)
    watch("`subcorpus`, one cluster", "subcorpus", db, folder / "part.db", "--cluster", 1)
    watch("`report`", "report", db, folder / "wiki.html")
    watch("`info`", "info", db)

    main_matrix = info["matrices"][0]
    print(f"\n{info['articles']:,} articles, {info['words']:,} words, {info['forms']:,} forms.")
    print(f"Text {text / 1e6:,.0f} MB; the database after build {info['bytes'] / 1e6:,.0f} MB,")
    print(f"and at the end {db.stat().st_size / 1e6:,.0f} MB.")
    print(f"The matrix in CSC: {main_matrix['nonzeros'] * 12 / 1e6:,.0f} MB.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
