"""From a matrix's rows to the articles that they belong to."""

from corpusdb.integers import parse_integers
from corpusdb.matrix.stored import Matrix
from corpusdb.reduction.points import Labels


def article_ids(matrix: Matrix) -> Labels:
    with matrix.read() as session:
        values = {"matrix": matrix.id, "counting": matrix.counting_id}
        return parse_integers(session.value("cluster/document_articles", **values))
