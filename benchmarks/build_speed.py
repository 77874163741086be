"""From a dump to a TF-IDF matrix on disk, each side in fresh processes."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import Comparison, Inputs, corpusdb, python, seconds

JOB = "build and export"


def measure(inputs: Inputs) -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory(dir=inputs.work) as name:
        folder = Path(name)

        def ours() -> None:
            (folder / "wiki.db").unlink(missing_ok=True)
            corpusdb("build", folder / "wiki.db", inputs.dump)
            corpusdb("export", folder / "wiki.db", folder / "ours.npz")

        def glued() -> None:
            python(Path(__file__).with_name("peer_pipeline.py"), inputs.dump, folder / "peer.npz")

        def gensim() -> None:
            python("-m", "gensim.scripts.make_wikicorpus", inputs.dump, folder / "gensim")

        took = seconds(ours, repeat=2)
        yield Comparison(JOB, "wikiextractor + scikit-learn + Morfeusz", took, seconds(glued, 2))
        yield Comparison(JOB, "gensim make_wikicorpus", took, seconds(gensim))
