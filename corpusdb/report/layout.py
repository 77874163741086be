"""Which documents go on the map, and where."""

import json

import numpy as np
from scipy.sparse import csr_array, issparse

from corpusdb.matrix.loading import parse_integers
from corpusdb.matrix.stored import Matrix
from corpusdb.reduction.points import Dense, Labels, Points, dense, unit_rows

WIDTH, HEIGHT = 1000, 720
_MARGIN = 40
_DIMENSIONS = 50
_FEWEST_PER_GROUP = 8
# t-SNE spreads fewer points than this evenly, whatever their likeness.
_FEWEST_FOR_TSNE = 12


def sample(groups: Labels, size: int) -> Labels:
    """Places drawn at random, in order. Each group gets a few first, so a small one is seen."""
    order = np.random.default_rng(0).permutation(len(groups))
    is_early = np.zeros(len(groups), bool)
    present = np.unique(groups)
    shuffled, share = groups[order], min(_FEWEST_PER_GROUP, max(1, size // len(present)))
    for group in present:
        is_early[np.flatnonzero(shuffled == group)[:share]] = True
    return np.sort(order[np.argsort(~is_early, kind="stable")[:size]])


def term_vectors(matrix: Matrix, document_ids: Labels) -> csr_array:
    """Log counts times the idf within the sample, so that any weighting gives a map of topics."""
    with matrix.read() as session:
        ids = json.dumps(document_ids.tolist())
        rows = session.rows("report/counts", counting=matrix.counting_id, ids=ids)
    terms = [parse_integers(listed) for listed, _ in rows]
    counts = np.concatenate([np.fromstring(listed or "", sep=",") for _, listed in rows])
    _, columns, documents = np.unique(
        np.concatenate(terms), return_inverse=True, return_counts=True
    )
    idf = np.log((1 + len(rows)) / documents)
    starts = np.cumsum([0, *map(len, terms)])
    vectors = csr_array((np.log1p(counts) * idf[columns], columns, starts))
    return vectors[:, documents > 1] if (documents > 1).any() else vectors


def positions(vectors: Points) -> Dense:
    """A place within `WIDTH` and `HEIGHT` for each row, near those at a small angle to it."""
    from sklearn.manifold import TSNE
    from sklearn.utils.extmath import randomized_svd

    points = unit_rows(vectors)
    if issparse(points) and min(points.shape) > _DIMENSIONS:
        left, strengths, _ = randomized_svd(points, _DIMENSIONS, n_iter=3, random_state=0)
        points = unit_rows(left * strengths)
    points = dense(points).astype(np.float64)
    flat = _leading_plane(points)
    if len(points) >= _FEWEST_FOR_TSNE and flat.std() > 1e-6:
        flat = TSNE(
            perplexity=min(25, len(points) / 6),
            init=flat / flat.std() * 1e-4,
            max_iter=450,
            angle=0.8,
            random_state=0,
        ).fit_transform(points)
        flat = _leading_plane(flat.astype(np.float64))
    middle, spread = (flat.max(axis=0) + flat.min(axis=0)) / 2, np.ptp(flat, axis=0)
    frame = np.array([WIDTH, HEIGHT])
    scale = (frame - 2 * _MARGIN) / np.where(spread > 1e-6, spread, np.inf)
    return np.asarray(frame / 2 + (flat - middle) * scale)


def _leading_plane(points: Dense) -> Dense:
    """The two principal components, the wider one first."""
    left, strengths, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    flat = left[:, :2] * strengths[:2]
    return np.pad(flat, [(0, 0), (0, 2 - flat.shape[1])])
