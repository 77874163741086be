"""The quick commands, beside the import that they cannot do without."""

from collections.abc import Iterator
from functools import partial

from timing import Comparison, Inputs, corpusdb, python, seconds


def measure(inputs: Inputs) -> Iterator[Comparison]:
    db = inputs.database(inputs.dump)
    floor = seconds(lambda: python("-c", "import sqlalchemy"), repeat=10)
    for words in (["--help"], ["info", db], ["sql", db, "SELECT title FROM articles LIMIT 3"]):
        took = seconds(partial(corpusdb, *words), repeat=10)
        yield Comparison(
            f"corpusdb {words[0]}", "import sqlalchemy", took, floor, "aim: 0.5 or more"
        )
