"""The paper's views answer with work in proportion to the answer, in any SQLite client."""

import random
import sqlite3
from contextlib import closing

import pytest

from corpusdb import Corpus

DOCUMENTS, WORDS = 400, 150
CELL_VIEWS = ["document_term_matrix", "document_term_matrix_normalized"]


@pytest.fixture(scope="module", params=["as built", "analysed"])
def plain(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("views") / "random.db"
    rng = random.Random(1)
    texts = [" ".join(f"w{rng.randrange(20_000)}" for _ in range(WORDS)) for _ in range(DOCUMENTS)]
    with Corpus(path) as corpus:
        corpus.add([f"{text} common" for text in texts], language="en")
        corpus.build_matrix("other", level="sentence")
    with closing(sqlite3.connect(path)) as connection:
        if request.param == "analysed":
            connection.execute("ANALYZE")
        yield connection


def steps(connection, query):
    count = [0]
    connection.set_progress_handler(lambda: count.__setitem__(0, count[0] + 10), 10)
    assert connection.execute(query).fetchall()
    return count[0]


@pytest.mark.parametrize("matrix", ["matrix = 'main'", "true"])
@pytest.mark.parametrize(
    ("view", "condition", "rows"),
    [
        *((view, "document_id = 7", WORDS) for view in CELL_VIEWS),
        *((view, "term = 'common'", DOCUMENTS) for view in CELL_VIEWS),
        *((view, "true", DOCUMENTS * WORDS) for view in CELL_VIEWS),
        *((view, "document_id IN (SELECT min(id) FROM articles)", WORDS) for view in CELL_VIEWS),
        ("document_count_with_term", "term = 'common'", 1),
        ("term_count_in_document", "document_id = 7", 1),
    ],
)
def test_work_follows_the_answer(plain, matrix, view, condition, rows):
    assert steps(plain, f"SELECT * FROM {view} WHERE {matrix} AND {condition}") < 150 * rows


@pytest.mark.parametrize(
    "recipe",
    [{}, {"tf": "augmented", "unit_length": True}, {"ngram": "1-2", "position_weight": 2}],
)
def test_vectorizing_takes_work_in_proportion_to_the_texts(example, recipe):
    matrix = example.build_matrix(**recipe)

    def work(texts):
        ticks = []
        matrix.vectorizer._scratch.driver.set_progress_handler(lambda: ticks.append(0), 100)
        matrix.vectorize([f"gwiazda świeci nad kotem{n}" for n in range(texts)])
        return len(ticks)

    assert work(400) < 5 * work(100)
