"""Samples that resemble the wrong group."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from .matrices import Array
from .rotation import SMALLEST_P, Adjusted, Factor, residuals

FALSE_ALARM = 0.02
LOOSER = 1.15
LEAST_GAP = 2  # standard deviations; where groups touch, a sample may honestly lie among the other


def better_labels(
    scores: Array,
    labels: NDArray[np.intp],
    given: Sequence[Factor],
    false_alarm: float,
    fewest: int,
) -> NDArray[np.intp]:
    """The labels, with those changed whose samples lie among another group and far from their own.

    `false_alarm` is the chance of changing any when the samples form no groups at all.
    The factors `given` are taken out first, lest their groups pass for these.
    Only groups with `fewest` samples or more are compared.
    """
    scores = residuals(scores, given)[0]
    squares = np.sum(scores**2, axis=1)
    distances = np.sqrt(np.maximum(squares[:, None] + squares - 2 * scores @ scores.T, 0))
    np.fill_diagonal(distances, np.nan)
    groups = np.flatnonzero(np.bincount(labels) >= fewest)
    better, nearest = labels.copy(), np.full(len(labels), np.inf)
    for pair in combinations(groups, 2):
        rows = np.flatnonzero(np.isin(labels, pair))
        most = max(_most_moved(len(rows)), 2 * _are_loosest(distances, labels, groups, pair))
        sides = _sharpened(scores[rows], labels[rows] == pair[1], most)
        proposed = np.where(sides, pair[1], pair[0])
        moved = proposed != labels[rows]
        if not 0 < moved.sum() <= most or _remakes_a_group(sides, moved):
            continue
        merged, mended = labels.copy(), labels.copy()
        merged[rows], mended[rows] = pair[0], proposed
        ways = comb(len(groups), 2) * comb(len(rows), int(moved.sum()))
        if _passes(Adjusted(scores, [*given, merged]), mended, false_alarm / ways):
            to_new_group = _distance_if_at_home(distances[np.ix_(rows, rows)], sides)
            if sorted(sides[moved]) == [False, True]:  # half of a swap vouches for the other half
                to_new_group[moved] = to_new_group[moved].min()
            wins = moved & (to_new_group < nearest[rows])
            better[rows[wins]], nearest[rows[wins]] = proposed[wins], to_new_group[wins]
    count = int(np.sum(better != labels))
    ways = comb(len(labels), count) * (len(groups) - 1) ** count
    is_proven = count and _passes(Adjusted(scores, given), better, false_alarm / ways)
    return better if is_proven else labels


def _passes(adjusted: Adjusted, labels: NDArray[np.intp], limit: float) -> bool:
    p_value = adjusted.test(labels).p_value
    return p_value is not None and p_value <= max(limit, SMALLEST_P)


def _most_moved(n: int) -> int:
    """One swap, or a tenth of many samples. But any split of six is one swap from any other."""
    return min(n // 4, max(2, n // 10))


def _are_loosest(
    distances: Array, labels: NDArray[np.intp], groups: NDArray[np.intp], pair: Sequence[np.intp]
) -> bool:
    """Whether other groups hold together far better, so that nothing unrecorded splits them all."""
    widths = {g: np.nanmean(distances[np.ix_(labels == g, labels == g)]) for g in groups}
    own = min(widths.pop(group) for group in pair)
    return bool(widths and own > LOOSER * np.median(list(widths.values())))


def _remakes_a_group(sides: NDArray[np.bool_], moved: NDArray[np.bool_]) -> bool:
    """A group is known by its members, so as many must stay as come or go."""
    staying = min(int(np.sum(side & ~moved)) for side in (sides, ~sides))
    return staying < max(int(moved.sum()), 2)


def _sharpened(scores: Array, sides: NDArray[np.bool_], most: int) -> NDArray[np.bool_]:
    """Move one sample at a time to the other side, while that parts the two sides' means more."""
    centred, n = scores - scores.mean(axis=0), len(sides)
    for _ in range(most + 1):
        options = np.vstack([sides, sides ^ np.eye(n, dtype=bool)])
        sizes = options.sum(axis=1)
        between = np.sum((options @ centred) ** 2, axis=1) / np.maximum(sizes * (n - sizes), 1)
        best = np.argmax(between * (np.minimum(sizes, n - sizes) > 1))
        if best == 0:
            break
        sides = options[best]
    return sides


def _distance_if_at_home(distances: Array, sides: NDArray[np.bool_]) -> Array:
    """A sample's distance to its own side; infinite unless it is plainly there and nowhere else."""
    side, n = sides.astype(np.intp), len(sides)
    # No sample has a part in its own place: among many features that would open a gap anywhere.
    place = np.nanmean(distances[:, ~sides] ** 2, 1) - np.nanmean(distances[:, sides] ** 2, 1)
    means = np.array([place[side == k].mean() for k in (0, 1)])
    pooled = np.sqrt(np.sum((place - means[side]) ** 2) / (n - 2))
    spreads = np.array([max(place[side == k].std(ddof=1), pooled) for k in (0, 1)])
    is_far = np.abs(place - means[1 - side]) > -stdtrit(n - 2, FALSE_ALARM / n) * spreads[1 - side]
    to_own = np.nanmedian(np.where(side[:, None] == side, distances, np.nan), axis=1)
    has_gap = place[side == 1].min() - place[side == 0].max() > LEAST_GAP * pooled
    to_other = np.nanmedian(np.where(side[:, None] != side, distances, np.nan), axis=1)
    # A sample that is simply bad lies as far from one group as from the other.
    nearness = to_own / np.maximum(to_other, np.finfo(float).tiny)
    is_at_home = nearness**2 <= np.array([np.median(nearness[side == k]) for k in (0, 1)])[side]
    return np.where(has_gap & is_far & is_at_home, to_own, np.inf)
