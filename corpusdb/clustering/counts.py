"""Judging clusters without labels, and so choosing how many there should be."""

import math
from collections.abc import Mapping

import numpy as np

from corpusdb.clustering.metrics import Metric
from corpusdb.reduction.points import Dense, Labels, Points, membership

SAMPLE = 2000
MOST_CLUSTERS = 100
# Clusters with this silhouette stand so far apart that nothing speaks for splitting them.
_CLEAR_SILHOUETTE = 0.75


def sample_places(count: int, size: int, rng: np.random.Generator) -> Labels:
    return np.arange(count) if count <= size else np.sort(rng.choice(count, size, replace=False))


def candidate_counts(points: int) -> list[int]:
    """Every small number, then in steps of a sixth."""
    most = min(MOST_CLUSTERS, points // 2, round(1.5 * math.sqrt(points)))
    counts = [min(2, points)]
    while counts[-1] < most:
        counts.append(min(most, counts[-1] + max(1, counts[-1] // 6)))
    return counts


class Sample:
    """Some of the points with all their distances. Its methods take labels for `places` only."""

    def __init__(self, points: Points, metric: Metric, rng: np.random.Generator) -> None:
        self.places = sample_places(points.shape[0], SAMPLE, rng)
        self.points = points[self.places]
        self.distances = np.ascontiguousarray(metric.distances(self.points, self.points))
        np.fill_diagonal(self.distances, 0)

    def silhouette(self, labels: Labels) -> float:
        """The mean over the points. Noise and clusters of one count as 0."""
        placed = np.flatnonzero(labels >= 0)
        _, own, sizes = np.unique(labels[placed], return_inverse=True, return_counts=True)
        if len(sizes) < 2:
            return 0.0
        numbered = np.full(len(labels), -1)
        numbered[placed] = own
        sums: Dense = membership(numbered, len(sizes)) @ self.distances
        inside = sums[own, placed] / np.maximum(sizes[own] - 1, 1)
        sums[own, placed] = np.inf
        outside = (sums / sizes[:, np.newaxis]).min(axis=0)[placed]
        scale = np.maximum(inside, outside)
        counted = (sizes[own] > 1) & (scale > 0)
        return float(((outside - inside)[counted] / scale[counted]).sum() / len(labels))

    def best_count(self, labellings: Mapping[int, Labels]) -> int:
        """The key of the labelling with the greatest modularity among nearest neighbours.

        The silhouette alone will not do for text: it peaks near the number of dimensions.
        """
        neighbours = self._neighbours()
        best = max(sorted(labellings), key=lambda n: _modularity(neighbours, labellings[n]))
        # Modularity would cut up a large cluster of few dimensions, however far the next one is.
        fewer = {n: self.silhouette(labellings[n]) for n in sorted(labellings) if n <= best}
        clearest = max(fewer, key=fewer.__getitem__)
        return clearest if fewer[clearest] >= _CLEAR_SILHOUETTE else best

    def _neighbours(self) -> Labels:
        count = max(1, round(math.sqrt(len(self.places)) / 2))
        distances = self.distances.copy()
        np.fill_diagonal(distances, np.inf)
        return np.argpartition(distances, count - 1, axis=1)[:, :count].copy()


def _modularity(neighbours: Labels, labels: Labels) -> float:
    """The share of neighbours that are in a point's own cluster, less what chance would give."""
    theirs = labels[neighbours]
    sizes = np.bincount(labels)
    chance = sizes @ np.bincount(theirs.ravel(), minlength=len(sizes)) / len(labels) / theirs.size
    return float((theirs == labels[:, np.newaxis]).mean() - chance)
