"""Small stand-ins for a cloud of points, the same however it is rotated, scaled or shuffled."""

import numpy as np
from numpy.typing import NDArray

from .polyline import Array, squared_norms
from .starts import principal_axes, squared_distances

_MOST_DIMENSIONS = 10


def standardised(points: Array) -> tuple[Array, Array, float]:
    """The points centred and divided by their root-mean-square radius; that centre; that radius."""
    centre = np.einsum("ij->j", points) / len(points)
    centred = points - centre
    radius = float(np.sqrt(squared_norms(centred).mean()))
    centred /= radius
    return centred, centre, radius


def thinned(points: Array, most: int) -> NDArray[np.intp]:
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
    remoteness = np.partition(squared_distances(points, points), 3, axis=1)[:, 3]
    return points[remoteness <= 4 * np.quantile(remoteness, 0.9) + 1e-9]


def cluster_centres(points: Array, count: int) -> Array:
    """Centres by k-means. Seeding each far from the last leaves no sparse stretch without one."""
    seeds, gaps = [squared_norms(points).argmax()], np.full(len(points), np.inf)
    for _ in range(count - 1):
        gaps = np.minimum(gaps, squared_norms(points - points[seeds[-1]]))
        seeds.append(gaps.argmax())
    centres = points[seeds]
    for _ in range(4):
        members = np.eye(len(centres))[squared_distances(points, centres).argmin(axis=1)]
        sizes = members.sum(axis=0)
        centres = (members.T @ points)[sizes > 0] / sizes[sizes > 0, None]
    return centres
