"""What scoring against a reduction or a condensed matrix gains in speed and loses in agreement.

    python benchmarks/condensing_agreement.py CORPUS.db HYPOTHESES.jsonl

It works on a copy. The reference is the exact similarity, with its index already prepared.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from timing import seconds

from corpusdb import Corpus
from corpusdb.table import Table


def make_smaller(corpus: Corpus, centroids: int, groups: int) -> list[str]:
    documents, terms = corpus.matrix().shape
    corpus.reduce("lsa", components=100, unit_length=True)
    corpus.cluster("documents", clusters=min(centroids, documents // 2))
    corpus.cluster("terms", terms=True, clusters=min(groups, terms // 2))
    corpus.condense("centroids", documents="documents")
    corpus.condense("term groups", terms="terms")
    corpus.condense("both", documents="documents", terms="terms")
    return ["lsa", "centroids", "term groups", "both"]


def measure(corpus: Corpus, name: str | None, texts: list[str]) -> tuple[np.ndarray, float]:
    scorer = corpus.scorer(reduction=name)
    return scorer.similarities(texts), seconds(lambda: scorer.similarities(texts), repeat=3)


def agreement(exact: list[np.ndarray], found: list[np.ndarray]) -> float:
    """The share of lists whose best hypothesis is one of the exact best."""
    hits = [
        ours[theirs.argmax()] >= ours.max() - 1e-6
        for ours, theirs in zip(exact, found, strict=True)
    ]
    return round(float(np.mean(hits)), 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path)
    parser.add_argument("hypotheses", type=Path)
    parser.add_argument("--centroids", type=int, default=300)
    parser.add_argument("--groups", type=int, default=1000)
    given = parser.parse_args()
    with given.hypotheses.open(encoding="utf-8") as lines:
        lists = [[hypothesis["text"] for hypothesis in json.loads(line)["hyps"]] for line in lines]
    texts, ends = [text for each in lists for text in each], np.cumsum(list(map(len, lists)))[:-1]

    with (
        tempfile.TemporaryDirectory() as folder,
        Corpus(shutil.copyfile(given.database, Path(folder) / "copy.db")) as corpus,
    ):
        exact, exact_seconds = measure(corpus, None, texts)
        by_list = np.split(exact, ends)
        chance = round(float(np.mean([(e >= e.max() - 1e-6).mean() for e in by_list])), 3)
        rows = [
            ("exact", *corpus.matrix().shape, round(exact_seconds, 3), 1.0, 1.0, 1.0),
            ("chance", None, None, None, None, chance, None),
        ]
        for name in make_smaller(corpus, given.centroids, given.groups):
            found, taken = measure(corpus, name, texts)
            speed = round(taken, 3), round(exact_seconds / taken, 2)
            same = agreement(by_list, np.split(found, ends))
            correlation = round(float(spearmanr(exact, found).statistic), 3)
            rows.append((name, *corpus.reduction(name).shape, *speed, same, correlation))
    print(
        Table(["against", "rows", "columns", "seconds", "speed-up", "same best", "spearman"], rows)
    )


if __name__ == "__main__":
    main()
