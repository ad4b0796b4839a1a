"""Whether the samples are unrelated groups, through which a path would mean nothing."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage

from ..curve import reduction
from ..curve.selection import CLASSICAL_DF
from ..curve.vectors import nearest_rows, squared_distances
from ..matrices import Array
from .cloud import Cloud
from .curves import stiff_curve

_MOST_GROUPS = 12
_APART = 9.0  # standard deviations between two groups, in the direction that parts them best
_MOST_MIXING = 0.07  # some cells of a plate are two, and lie between their groups
_SMALLEST = 5
_LEAST_SHARE = 0.4  # of the variance, between the groups
_MUCH_NEARER = 0.6  # as a ratio of variances


def unrelated_groups(points: Array) -> int | None:
    """How many groups there are, if they stand well apart and none lies between two others.

    The stages of a series may stand apart too, but they form a chain, or are stretches of curve.
    """
    sample = reduction.core(reduction.standardised(points)[0])
    sample = sample @ reduction.leading_axes(sample)
    if len(sample) < 2 * _SMALLEST:
        return None
    merges = linkage(reduction.denoised(sample), "ward")
    neighbours = nearest_rows(sample, _SMALLEST - 1)
    for count in range(_MOST_GROUPS, 1, -1):
        group = fcluster(merges, count, "maxclust") - 1
        if group.max() == 0 or np.bincount(group).min() < _SMALLEST:
            continue
        centres = np.array([sample[group == one].mean(axis=0) for one in range(group.max() + 1)])
        scatter = sample - centres[group]
        if _mixing(group, neighbours) <= _MOST_MIXING and _separation(centres, scatter) >= _APART:
            share = 1 - scatter.var(axis=0).sum() / sample.var(axis=0).sum()
            if share < _LEAST_SHARE or _is_chain(centres):
                return None
            return None if _are_stretches(sample, scatter, len(centres)) else len(centres)
    return None


def _mixing(group: NDArray[np.intp], neighbours: NDArray[np.intp]) -> float:
    """The greatest share of a group's neighbours that belong to another."""
    foreign = (group[neighbours] != group[:, None]).mean(axis=1)
    return float((np.bincount(group, foreign) / np.bincount(group)).max())


def _separation(centres: Array, scatter: Array) -> float:
    """Mahalanobis's distance between the nearest two centres."""
    precision = np.linalg.inv(np.cov(scatter.T) + 1e-9 * np.eye(scatter.shape[1]))
    return float(np.sqrt(min((a - b) @ precision @ (a - b) for a, b in combinations(centres, 2))))


def _are_stretches(points: Array, scatter: Array, count: int) -> bool:
    """Whether one curve lies much nearer to the points than the centres of their groups do."""
    n, d = points.shape
    curve = stiff_curve(Cloud(points, d), CLASSICAL_DF)
    about_curve = curve.sum_squares / ((n - CLASSICAL_DF) * (d - 1))
    about_centres = np.square(scatter).sum() / ((n - count) * d)
    return bool(about_curve < _MUCH_NEARER * about_centres)


def _is_chain(centres: Array) -> bool:
    """Whether some centre lies between two others: seen from it, they are over 90° apart.

    Groups that each depart from a common state in a way of their own make only acute angles.
    """
    squares = squared_distances(centres)
    detours = squares[:, :, None] + squares[None]
    return bool((detours < 0.999 * squares[:, None]).any())
