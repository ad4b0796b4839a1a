"""A cloud cut down to fewer points or axes, alike however it is rotated, scaled or shuffled."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ..matrices import Array
from .vectors import nearest_rows, principal_axes, squared_distances, squared_norms

_MOST_DIMENSIONS = 10


def standardised(points: Array) -> tuple[Array, Array, float]:
    """The points centred and divided by their root-mean-square radius; that centre; that radius."""
    centre = np.einsum("ij->j", points) / len(points)
    centred = points - centre
    radius = float(np.sqrt(squared_norms(centred).mean()))
    centred /= radius
    return centred, centre, radius


def thinned(points: Array, most: int = 1000) -> NDArray[np.intp]:
    """The rows of at most `most` centred points, evenly spaced in order of distance from 0."""
    outwards = squared_norms(points).argsort()
    count = min(most, len(points))
    return outwards[((np.arange(count) + 0.5) * (len(points) / count)).astype(np.intp)]


def leading_axes(points: Array) -> Array:
    """As many principal axes as there are points to estimate the noise along."""
    return principal_axes(points, min(max(len(points) // 5, 2), _MOST_DIMENSIONS))


def without_strays(points: Array) -> Array:
    """Drop the few points whose neighbours are far more distant than is usual."""
    if len(points) < 30:
        return points
    remoteness = np.partition(squared_distances(points), 3, axis=1)[:, 3]
    usual = np.quantile(remoteness, 0.9)
    # Where nearly all the points are duplicates, any other would count as a stray.
    return points[remoteness <= 4 * usual] if usual > 1e-9 else points


def cluster_centres(points: Array, counts: Sequence[int]) -> Iterator[Array]:
    """The centres of k-means clusters, for each k in `counts` that there are points enough for."""
    counts = [count for count in counts if count <= len(points) / 2]
    seeds = _far_apart(points, max(counts, default=0))
    for count in counts:
        centres = seeds[:count]
        for _ in range(3):
            nearest = (points @ centres.T - squared_norms(centres) / 2).argmax(axis=1)
            sizes = np.bincount(nearest)
            sums = np.column_stack([np.bincount(nearest, column) for column in points.T])
            centres = sums[sizes > 0] / sizes[sizes > 0, None]
        if len(centres) > 2:  # duplicates can leave fewer than were asked for
            yield centres


def _far_apart(points: Array, count: int) -> Array:
    """Points chosen each furthest from all before it, so that even a sparse stretch gets one."""
    norms = squared_norms(points)
    chosen, gaps = [norms.argmax()], np.full(len(points), np.inf)
    while len(chosen) < count:
        last = chosen[-1]
        np.minimum(gaps, norms + norms[last] - points @ (2 * points[last]), out=gaps)
        chosen.append(gaps.argmax())
    return points[chosen]


def core(points: Array) -> Array:
    """What a cloud's shape is judged on: a sample of centred points, with no strays."""
    return without_strays(points[thinned(points)])


def denoised(points: Array) -> Array:
    """Each point replaced by the mean of itself and its nearest few."""
    neighbours = nearest_rows(points, int(0.7 * np.sqrt(len(points))))
    return (points + points[neighbours].sum(axis=1)) / (1 + neighbours.shape[1])
