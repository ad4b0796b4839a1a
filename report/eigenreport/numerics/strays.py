"""Samples that resemble no other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from .matrices import Array
from .outliers import MAD_TO_DEVIATION

FALSE_ALARM = 0.02
LEAST_EXCESS = 1.7  # among a few samples with many hidden causes, sound ones reach 1.6
LEAST_AMONG_SETS = 1.4  # times the median set of its size; sound ones reach 1.3
LEAST_PART = 0.35  # of the largest part; a sound sample beside a bad one has next to none
SAME = 0.005  # of the usual distance; no second measurement comes so near, but a rounded copy does
NOISE_FLOOR = 0.5  # of the lower quartile of the variances; noise in a wide table stays above it
MOST_ALIKE = 8  # and a quarter of the samples; more are a group
MOST_SHALLOW = 10  # a library may be so many times shallower than the median, and be excused


@dataclass(frozen=True, eq=False)
class Strangeness:
    """The result of `strangeness`; each array has one entry a sample.

    Attributes:
        ratio: the part that no other accounts for, in times the usual amount.
        is_odd: whether it is beyond chance, alone or with others.
        company: the same number for samples that are odd alike.
    """

    ratio: Array
    is_odd: NDArray[np.bool_]
    company: NDArray[np.intp]


def strangeness(
    scores: Array, groupings: Sequence[NDArray[np.intp]] = (), counting_noise: Array | None = None
) -> Strangeness:
    """How far each sample of a wide table lies from every blend of the others.

    A blend can match any group, batch or gradient that other samples share, so no design is needed.
    Several that went wrong in the same way would account for each other, so each sample is also
    measured together with those most like it.

    Args:
        scores: samples × all the components.
        groupings: codes of groups that the design expects to be alike. A sample is never
            measured with the whole of its group.
        counting_noise: the squared distance that each sample's depth alone would give it.
    """
    n = len(scores)
    precision = _precision(scores)
    noise = _usual_noise(precision, counting_noise)
    expected = (precision * noise) @ precision
    alone = np.sqrt(precision.diagonal() / expected.diagonal())
    usual = np.median(alone)
    ratio, company = alone / usual, np.arange(n)
    is_odd = ratio > _limit(ratio, LEAST_EXCESS)

    for sets in _alike(precision, groupings):
        excess, parts = _together(sets, precision, expected)
        limit = max(_limit(excess, LEAST_AMONG_SETS * np.median(excess)), LEAST_EXCESS * usual)
        for row in np.argsort(-excess)[: np.sum(excess > limit)]:
            members = sets[row]
            if parts[row].min() >= LEAST_PART and not is_odd[members].all():
                ratio[members] = np.maximum(ratio[members], excess[row] / usual * parts[row])
                is_odd[members], company[members] = True, members[0]
    return Strangeness(ratio, is_odd, company)


def copies(scores: Array) -> dict[int, int]:
    """Each sample that is next to identical with an earlier one, and the first such."""
    gram = scores @ scores.T
    squares = gram.diagonal()[:, None] + gram.diagonal() - 2 * gram
    are_same = squares < SAME**2 * np.median(squares)
    return {row: int(first) for row, first in enumerate(are_same.argmax(axis=1)) if first < row}


def _precision(scores: Array) -> Array:
    """The inverse of the samples' inner products.

    Where samples add up to a constant, as shares of one TMT set do, a direction is all but empty.
    It would outweigh the rest, so none counts as emptier than noise would leave it.
    """
    centred = scores - scores.mean(axis=0)
    sizes, axes = np.linalg.eigh(centred @ centred.T)
    least = max(NOISE_FLOOR * np.quantile(sizes[1:], 0.25), 1e-12 * sizes[-1])
    axes -= axes.mean(axis=0)
    return (axes / np.maximum(sizes, least)) @ axes.T


def _together(sets: NDArray[np.intp], precision: Array, expected: Array) -> tuple[Array, Array]:
    """For each set, the strangeness of its strangest mixture, and each member's part in that."""
    cells = sets[:, :, None], sets[:, None, :]
    whitening = np.linalg.inv(np.linalg.cholesky(expected[cells]))
    sizes, axes = np.linalg.eigh(whitening @ precision[cells] @ whitening.swapaxes(1, 2))
    parts = np.einsum("sij,si->sj", whitening, axes[:, :, -1])
    largest = np.take_along_axis(parts, np.abs(parts).argmax(axis=1, keepdims=True), axis=1)
    return np.sqrt(sizes[:, -1]), parts / largest


def _alike(precision: Array, groupings: Sequence[NDArray[np.intp]]) -> Iterator[NDArray[np.intp]]:
    """Each sample with the one that its blend leans on most, then with the next too, and so on.

    To take a sample out of a blend is one step of Gaussian elimination on the precision matrix.
    """
    n, each = len(precision), np.arange(len(precision))
    rows, pivots, steps = precision, np.tile(precision.diagonal(), (n, 1)), list[Array]()
    is_in, sets = ~np.eye(n, dtype=bool), each[:, None]
    for _ in range(min(n // 4, MOST_ALIKE) - 1):
        may_go = is_in.copy()
        for codes in groupings:
            mates = is_in & (codes[:, None] == codes)
            may_go &= ~mates | (mates.sum(axis=1, keepdims=True) > 1)
        sizes = np.sqrt(np.maximum(pivots, np.finfo(float).tiny))
        best = np.argmax(np.where(may_go, -rows / sizes, -np.inf), axis=1)
        step = precision[best] - sum(earlier * earlier[each, best, None] for earlier in steps)
        steps.append(step := step / sizes[each, best, None])
        rows, pivots = rows - step * step.diagonal()[:, None], pivots - step**2
        is_in[each, best] = False
        yield (sets := np.column_stack([sets, best]))


def _usual_noise(precision: Array, counting_noise: Array | None) -> Array:
    """The squared length of each sample's own noise, if all are sound but differ in depth."""
    typical = np.median(precision.diagonal() / np.sum(precision**2, axis=1))
    if counting_noise is None:
        return np.full(len(precision), typical)
    usual = np.median(counting_noise)
    depth_effect = np.clip(counting_noise / usual, 1 / MOST_SHALLOW, MOST_SHALLOW) - 1
    return typical + min(usual, typical) * depth_effect


def _limit(ratios: Array, least: float) -> float:
    logs, n = np.log(ratios), len(ratios)
    spread = MAD_TO_DEVIATION * np.median(np.abs(logs - np.median(logs)))
    by_chance = np.median(logs) - spread * stdtrit(n, FALSE_ALARM / n)
    return max(float(np.exp(by_chance)), least)
