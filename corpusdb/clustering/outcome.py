"""A finished clustering on its way into the database."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from corpusdb.clustering.metrics import Cosine, Metric
from corpusdb.clustering.options import NOISE, ClusterRecipe
from corpusdb.matrix.stored import Matrix
from corpusdb.reduction.arrays import ArrayStore
from corpusdb.reduction.points import Dense, Labels, Points, squared_lengths, unit_rows
from corpusdb.reduction.stored import Reduction


@dataclass(frozen=True, kw_only=True)
class Outcome:
    labels: Labels
    """For each row of the matrix, or each column."""
    distances: Dense
    names: Sequence[str]
    arrays: Mapping[str, Points]
    reduction: Reduction | None = None
    report: Mapping[str, float] = field(default_factory=dict)

    def store(self, matrix: Matrix, name: str, recipe: ClusterRecipe) -> None:
        with matrix.database.write() as session:
            session.run("cluster/delete", name=name)
            stored = session.value(
                "cluster/add",
                name=name,
                level="term" if recipe.terms else matrix.recipe.level,
                matrix=matrix.name,
                matrix_id=matrix.id,
                reduction=self.reduction and self.reduction.name,
                reduction_id=self.reduction and self.reduction.id,
                recipe=recipe.to_json(),
                report=json.dumps(dict(self.report)),
            )
            names = {NOISE: "(noise)"} | dict(enumerate(self.names))
            sizes = enumerate(np.bincount(self.labels - NOISE).tolist(), NOISE)
            session.run_many(
                "cluster/add_cluster", [(stored, n, size, names[n]) for n, size in sizes if size]
            )
            ids = matrix.columns.term_ids if recipe.terms else matrix.document_ids
            # SQLite stores the distance of noise, which is not a number, as NULL.
            members = zip(ids.tolist(), self.labels.tolist(), self.distances.tolist(), strict=True)
            session.run_many("cluster/add_member", [(stored, *member) for member in members])
            ArrayStore(session, "clustering", stored).save(self.arrays)


def by_falling_size(labels: Labels) -> Labels:
    """The old label of each cluster that has members, largest first."""
    found, first, sizes = np.unique(labels[labels >= 0], return_index=True, return_counts=True)
    return found[np.lexsort((first, -sizes))]


def renumber(labels: Labels, order: Labels) -> Labels:
    numbers = np.full(max(labels.max(), 0) + 2, NOISE)
    numbers[order] = np.arange(len(order))
    return numbers[np.maximum(labels, NOISE)]


def places_by_cluster(labels: Labels, count: int, distances: Dense | None = None) -> list[Labels]:
    """With `distances`, the most central come first."""
    order = np.lexsort((labels,) if distances is None else (distances, labels))
    return np.split(order, np.searchsorted(labels[order], np.arange(count + 1)))[1:-1]


def distances_to_centres(points: Points, labels: Labels, centres: Points, metric: Metric) -> Dense:
    """Where the metric has no use for a mean, the cosine distance. Not a number for noise."""
    distances = np.full(len(labels), np.nan)
    for cluster, places in enumerate(places_by_cluster(labels, centres.shape[0])):
        if len(places):
            members, centre = points[places], centres[[cluster]]
            if metric.has_means:
                distances[places] = metric.distances(members, centre)[:, 0]
            else:
                distances[places] = Cosine().distances(unit_rows(members), unit_rows(centre))[:, 0]
    return distances


def has_terms(rows: Points) -> Dense:
    return squared_lengths(rows) > 0
