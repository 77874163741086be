"""Choosing the number of clusters, by the silhouette of a sample."""

import math
from collections.abc import Mapping

import numpy as np

from corpusdb.clustering.metrics import Metric
from corpusdb.reduction.points import Dense, Labels, Points, membership

SAMPLE = 2000
MOST_CLUSTERS = 150
# More clusters nearly always fit text a little better. The fewest that come this close win.
_CLOSE_ENOUGH = 0.9


def sample_places(count: int, size: int, rng: np.random.Generator) -> Labels:
    return np.arange(count) if count <= size else np.sort(rng.choice(count, size, replace=False))


class Silhouette:
    """Measures many labellings of the same points, on one sample of them."""

    def __init__(self, points: Points, metric: Metric, rng: np.random.Generator) -> None:
        self.places = sample_places(points.shape[0], SAMPLE, rng)
        sample = points[self.places]
        self.distances = np.ascontiguousarray(metric.distances(sample, sample))
        np.fill_diagonal(self.distances, 0)

    def __call__(self, labels: Labels) -> float:
        """The mean over the points. Noise and clusters of one count as 0."""
        return self.of_sample(labels[self.places])

    def of_sample(self, labels: Labels) -> float:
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


def candidate_counts(points: int) -> list[int]:
    """Every small number, then in steps of a fifth."""
    most = min(MOST_CLUSTERS, max(points // 2, 1), round(2 * math.sqrt(points)))
    counts = [min(2, points)]
    while counts[-1] < most:
        counts.append(min(most, counts[-1] + max(1, counts[-1] // 5)))
    return counts


def best_count(silhouettes: Mapping[int, float]) -> int:
    best = max(silhouettes.values())
    # The better the clusters stand apart, the more a small difference means.
    slack = (1 - _CLOSE_ENOUGH) * abs(best) * (1 - best)
    return min(count for count, found in silhouettes.items() if found >= best - slack)
