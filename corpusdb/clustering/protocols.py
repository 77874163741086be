"""What a clusterer is given, and what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from corpusdb.clustering.metrics import Metric
from corpusdb.reduction.points import Dense, Labels, Points


class Task(NamedTuple):
    metric: Metric
    clusters: int | None
    """None leaves the number to the clusterer."""
    rng: np.random.Generator


@dataclass(frozen=True)
class Fit:
    labels: Labels
    """Each point's cluster as any number from 0 up, or -1 for noise."""
    exemplars: Labels | None = None
    """The points whose cluster new text joins, by the nearest. By default the centres serve."""
    report: Mapping[str, float] = field(default_factory=dict)
    """What the clusterer found out. New text is noise beyond a `radius` from every exemplar."""
    tree: Dense | None = None
    """The merges, as `scipy.cluster.hierarchy.linkage` lists them."""


class Clusterer(Protocol):
    """A dataclass whose fields are its options."""

    def fit(self, points: Points, task: Task) -> Fit:
        """`points` are single precision, and have been through `task.metric.prepare`."""
