"""Clusters on the leading components, if there are any."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from .grouping import group_means
from .matrices import Array

MOST_CLUSTERS = 8
MOST_ROWS = 300
FEWEST_MEMBERS = 3
LEAST_SILHOUETTE = 0.45
REFERENCES = 39


def find_clusters(scores: Array) -> NDArray[np.intp] | None:
    """Each sample's cluster, by Ward's method, from 0 for the largest; None for a single cloud.

    Any cloud can be cut. A cut counts only if few samples lie between its clusters, and if it
    has a higher silhouette than in each of 39 even clouds with the same spreads.
    """
    random = np.random.default_rng(0)
    some = scores[np.argsort(scores[:, 0])[:: -(-len(scores) // MOST_ROWS)]]  # in any order of rows
    counts = range(2, min(MOST_CLUSTERS, len(some) // FEWEST_MEMBERS) + 1)
    cuts = [cut for cut in _cuts(some, counts) if _are_apart(some, cut)]
    if not cuts:
        return None
    best = max(cuts, key=lambda cut: silhouette(some, cut))
    if (found := silhouette(some, best)) < LEAST_SILHOUETTE:
        return None
    for _ in range(REFERENCES):
        even = random.uniform(size=some.shape) * some.std(axis=0)
        if silhouette(even, _cuts(even, [int(best.max()) + 1])[0]) >= found:
            return None
    centres = group_means(some, best)[np.argsort(-np.bincount(best), kind="stable")]
    return np.argmin(np.sum(centres**2, axis=1) - 2 * scores @ centres.T, axis=1)


def silhouette(points: Array, labels: NDArray[np.intp]) -> float:
    """From 0 if samples are as near to the next cluster as to their own, to 1 (Rousseeuw 1987)."""
    from scipy.spatial.distance import cdist

    rows, sizes = np.arange(len(points)), np.bincount(labels)[labels]
    to_cluster = group_means(cdist(points, points), labels).T
    own = to_cluster[rows, labels] * sizes / np.maximum(sizes - 1, 1)
    to_cluster[rows, labels] = np.inf
    next_best = to_cluster.min(axis=1)
    widths = (next_best - own) / np.maximum(np.maximum(own, next_best), np.finfo(float).tiny)
    return float(np.mean(widths * (sizes > 1)))


def _cuts(points: Array, counts: Sequence[int]) -> list[NDArray[np.intp]]:
    from scipy.cluster.hierarchy import fcluster, linkage

    tree = linkage(points, "ward")
    return [fcluster(tree, count, "maxclust").astype(np.intp) - 1 for count in counts]


def _are_apart(points: Array, labels: NDArray[np.intp]) -> bool:
    """Between any two centres, the middle is at most half as crowded as either end."""
    if labels.max() == 0 or np.bincount(labels).min() < FEWEST_MEMBERS:
        return False
    centres = group_means(points, labels)
    for first, second in combinations(range(len(centres)), 2):
        step = centres[second] - centres[first]
        place = (points[np.isin(labels, [first, second])] - centres[first]) @ step / (step @ step)
        start, middle, end = (np.sum(np.abs(place - at) < 1 / 6) for at in (0, 0.5, 1))
        if 2 * middle > min(start, end):
            return False
    return True
