"""Choosing the arms of a principal tree, and asking whether the points bear them out.

A tree is always nearer to the points than a curve is, so nearness decides nothing. What marks a
true fork is that its arms part: far out on one, a point's neighbours lie on the same arm.
"""

from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..matrices import Array
from . import arms, likelihood, polyline, reduction
from .arms import Arm
from .vectors import nearest_rows, squared_norms

MOST_TIPS = 6
_CLUSTER_COUNTS = (5, 7, 9, 12, 16, 22)
_NEIGHBOURHOOD = 1 / 15  # as a share of the points
_MOST_MIXING = 0.05
_MOST_MIXING_SHARPENED = 0.02  # any cloud looks cleaner without its weak directions
_LEAST_REACH = 2.5
_MOST_EMPTINESS = 0.9
_FEWEST_ON_AN_ARM = 20
_LEAST_SHARE = 0.5  # of an equal share; a smaller twig is as often a batch, unless it reaches far
_FAR = 8.0


@dataclass(frozen=True)
class Candidate:
    """A fitted tree, and the worst that can be said of any of its tips and forks.

    Attributes:
        mixing: the share of the neighbours of an arm's outer half that lie on other arms, over
            the share that is allowed.
        reach: how far that half lies from the other arms, in widths of the scatter.
        emptiness: how far a fork is from the points around it, against a typical point; or half
            of that for the middle of an arm, where stages that were not sampled leave gaps.
        smallest: the number of points on an arm.
        share: that number over what an equal share would be.
    """

    arms: list[Arm] = field(repr=False)
    sum_squares: float
    mixing: float
    reach: float
    emptiness: float
    smallest: int
    share: float

    @property
    def tips(self) -> int:
        return list(arms.degrees(self.arms).values()).count(1)

    @property
    def length(self) -> float:
        return sum(arm.length for arm in self.arms)

    @property
    def is_evident(self) -> bool:
        return (
            self.mixing <= 1
            and self.reach >= _LEAST_REACH
            and self.emptiness <= _MOST_EMPTINESS
            and self.smallest >= _FEWEST_ON_AN_ARM
            and (self.share >= _LEAST_SHARE or self.reach >= _FAR)
        )


def best_tree(points: Array, tips: int | None = None) -> Candidate | None:
    """The evident tree that is closest for its length, or else the least mixed, if any forks."""
    sample = points[reduction.thinned(points)]
    found = _candidates(sample, tips, _MOST_MIXING)
    if sample.shape[1] > 3 and not any(tree.is_evident for tree in found):
        found += _candidates(_sharpened(sample), tips, _MOST_MIXING_SHARPENED)
    if evident := [tree for tree in found if tree.is_evident]:
        return min(evident, key=lambda tree: tree.sum_squares * tree.length)
    return min(found, key=lambda tree: tree.mixing, default=None)


def _sharpened(points: Array) -> Array:
    """Each principal axis shrunk by the share of its variance that the weakest has too."""
    axes = reduction.leading_axes(points - points.mean(axis=0))
    scores = points @ axes
    variances = scores.var(axis=0) + 1e-12
    return (scores * (1 - variances[-1] / variances)) @ axes.T


def _candidates(sample: Array, tips: int | None, most_mixing: float) -> list[Candidate]:
    """Trees grown on cluster centres of several resolutions, a twig at a time while that holds."""
    sample = reduction.without_strays(sample)
    smooth = reduction.denoised(sample)
    neighbours = nearest_rows(sample, max(int(_NEIGHBOURHOOD * len(sample)), 4))
    first, last = (tips, tips) if tips else (3, MOST_TIPS)
    found = []
    for centres in reduction.cluster_centres(smooth, _CLUSTER_COUNTS):
        for start in islice(arms.growing(centres), first - 3, last - 2):
            tree = _examined(sample, neighbours, arms.alternate(smooth, start))
            found.append(replace(tree, mixing=tree.mixing / most_mixing))
            if not found[-1].is_evident:
                break
    return found


def _examined(points: Array, neighbours: NDArray[np.intp], tree: list[Arm]) -> Candidate:
    curves, degrees = [arm.vertices for arm in tree], arms.degrees(tree)
    nearest, positions, squares = arms.project(points, curves)
    width = likelihood.width(points - arms.points_at(curves, nearest, positions))
    mixing, reach, sizes = [], [], []
    for number, arm in enumerate(tree):
        if degrees[arm.first] > 1 and degrees[arm.last] > 1:
            continue
        own = np.flatnonzero(nearest == number)
        sizes.append(len(own))
        if not len(own):
            return Candidate(
                tree, np.inf, mixing=np.inf, reach=0, emptiness=np.inf, smallest=0, share=0
            )
        outwards = positions[own] if degrees[arm.last] == 1 else -positions[own]
        outer = own[outwards >= np.median(outwards)]
        mixing.append(np.mean(nearest[neighbours[outer]] != number))
        centre = points[outer].mean(axis=0, keepdims=True)
        others = (
            polyline.project(centre, curve)[1] for curve in curves if curve is not arm.vertices
        )
        reach.append(np.sqrt(min(others)[0]) / width)
    emptiness = _emptiness(points, neighbours, tree)
    share = min(sizes) * len(tree) / len(points)
    return Candidate(tree, squares.sum(), max(mixing), min(reach), emptiness, min(sizes), share)


def _emptiness(points: Array, neighbours: NDArray[np.intp], tree: list[Arm]) -> float:
    """Separate clumps can be joined by a tree too, but no point lies where that one runs."""
    radii = np.square(points[neighbours] - points[:, None]).sum(axis=2).max(axis=1)
    half = neighbours.shape[1] // 2

    def emptiest(places: list[Array]) -> float:
        furthest = max(np.sort(squared_norms(points - place))[half] for place in places)
        return float(np.sqrt(furthest / (np.median(radii) + 1e-12)))

    degrees = arms.degrees(tree)
    forks = [place for node, place in arms.nodes(tree).items() if degrees[node] > 1]
    middles = [polyline.points_at(arm.vertices, np.array([arm.length / 2]))[0] for arm in tree]
    return max(emptiest(forks), emptiest(middles) / 2)
