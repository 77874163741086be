"""Clustering beside scikit-learn's recipe, and LSA beside TruncatedSVD and gensim."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gensim.models import LsiModel
from scipy.sparse import csc_matrix
from sklearn.decomposition import TruncatedSVD
from sklearn.metrics import normalized_mutual_info_score
from timing import Comparison, Inputs, corpusdb, python, seconds

from corpusdb import Corpus
from corpusdb.reduction.svd import decompose

PEER = Path(__file__).with_name("clustering_peer.py")
COMPONENTS = 100
UNLABELLED_CLUSTERS = 50
# gensim's LSA holds several dense arrays of terms or documents by 200, in double precision.
MOST_CELLS_FOR_GENSIM = 20_000_000
TEXTS = """
    SELECT a.id, (SELECT group_concat(text, ' ') FROM sentences
                  WHERE id BETWEEN a.first_sentence AND a.last_sentence)
    FROM articles a ORDER BY a.id
"""


def measure(inputs: Inputs) -> Iterator[Comparison]:
    for source in (*inputs.labelled, inputs.dump):
        database = inputs.database(source)
        yield clustering(database, inputs.work, labelled=source != inputs.dump)
        yield from lsa(database)


def clustering(database: Path, work: Path, *, labelled: bool) -> Comparison:
    """Both start as a command: ours from the built corpus, the peer from its plain text."""
    texts = work / "texts.jsonl"
    with Corpus(database) as corpus, texts.open("w", encoding="utf-8") as out:
        ids = []
        for article, text in corpus.sql(TEXTS).rows:
            ids.append(article)
            print(json.dumps(text or "", ensure_ascii=False), file=out)
        topic_of = dict(corpus.sql("SELECT article_id, name FROM categories").rows)
    count = len(set(topic_of.values())) if labelled else min(UNLABELLED_CLUSTERS, len(ids))
    repeat, ours, printed = (3 if labelled else 1), [], []
    for _ in range(repeat):
        with Corpus(database) as corpus:
            for old in corpus.info()["clusterings"]:
                corpus.delete_clustering(old["name"])  # Or its reduction would be used again.
        ours.append(seconds(lambda: corpusdb("cluster", database, "--clusters", count)))
    theirs = seconds(lambda: printed.append(python(PEER, texts, count)), repeat)
    texts.unlink()
    note = ""
    with Corpus(database) as corpus:
        if labelled:
            found = corpus.clustering()
            topics = [topic_of[article] for article in found.document_ids.tolist()]
            peer = np.array(json.loads(printed[0])["labels"])[np.isin(ids, found.document_ids)]
            scores = [normalized_mutual_info_score(topics, each) for each in (found.labels, peer)]
            note = "NMI {:.3f} against {:.3f}".format(*scores)
        corpus.delete_clustering("main")
    job = f"{count} named clusters of {database.stem}"
    return Comparison(job, "scikit-learn's recipe", min(ours), theirs, note)


def lsa(database: Path) -> Iterator[Comparison]:
    """From a matrix in memory to vectors. Ours takes passes until it holds the peer's variance."""
    with Corpus(database) as corpus:
        rows = corpus.matrix().to_scipy().tocsr()
    total = (rows.power(2).sum() - np.square(rows.sum(axis=0)).sum() / rows.shape[0]) / rows.shape[
        0
    ]
    components, vectors = min(COMPONENTS, min(rows.shape) - 1), {}

    def share(name: str) -> float:
        return float(vectors[name].var(axis=0, dtype=np.float64).sum() / total)

    def ours(passes: int) -> None:
        vectors["ours"] = decompose(rows.astype(np.float32), None, components, passes, 0, None)[1]

    def scikit_learn() -> None:
        vectors["TruncatedSVD"] = TruncatedSVD(components, random_state=0).fit_transform(rows)

    def gensim() -> None:
        terms = dict(enumerate(map(str, range(rows.shape[1]))))
        model = LsiModel(csc_matrix(rows.T), components, terms, random_seed=0)
        vectors["LsiModel"] = rows @ model.projection.u[:, :components]

    peers = {"TruncatedSVD": scikit_learn}
    if rows.nnz <= MOST_CELLS_FOR_GENSIM:
        peers["LsiModel"] = gensim
    for name, peer in peers.items():
        theirs = seconds(peer)
        for passes in range(2, 12):
            taken = seconds(lambda passes=passes: ours(passes))
            if share("ours") >= share(name) * (1 - 1e-4):
                break
        note = f"{passes} passes; variance {share('ours'):.4f} against {share(name):.4f}"
        yield Comparison(f"LSA of {database.stem}", name, taken, theirs, note)
