"""Curves to start the iteration from. The points are taken to be centred."""

import numpy as np
from numpy.typing import NDArray

from .polyline import Array, squared_norms


def principal_axes(points: Array, count: int) -> Array:
    """The first principal axes as columns, each pointing towards its largest coordinate."""
    if len(points) < points.shape[1]:
        axes = np.linalg.svd(points, full_matrices=False).Vh[:count].T
    else:
        axes = np.linalg.eigh(points.T @ points).eigenvectors[:, ::-1][:, :count]
    return axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])


def principal_line(points: Array) -> Array:
    """The stretch of the first principal axis that the points cover."""
    axis = principal_axes(points, 1)[:, 0]
    scores = points @ axis
    return np.outer([scores.min(), scores.max()], axis)


def principal_ellipse(points: Array) -> Array:
    """The ellipse in the plane of the first two principal axes that has the points' variances."""
    axes = principal_axes(points, 2)
    scores = points @ axes
    # Begun on the side where the points reach furthest, which no rotation of them changes.
    radii = np.sqrt(2) * scores.std(axis=0) * np.where((scores**3).sum(axis=0) < 0, -1, 1)
    angles = 2 * np.pi * (np.arange(65) % 64) / 64
    return (np.column_stack([np.cos(angles), np.sin(angles)]) * radii) @ axes.T


def shortest_path(stops: Array, closed: bool) -> Array:
    """A short polyline through all the stops: a travelling salesman's greedy tour, then 2-opt.

    An open path is a tour with one more stop, which is equally far from all the others.
    """
    costs = squared_distances(stops, stops)
    order = _greedy_path(costs)
    if closed:
        tour = _two_opt(order, costs)
        return stops[np.append(tour, tour[0])]
    tour = _two_opt(np.append(len(stops), order), np.pad(costs, (0, 1)))
    return stops[tour[1:]]


def squared_distances(these: Array, those: Array) -> Array:
    """The squared distance from each of these points to each of those."""
    squares = these @ (-2 * those.T)
    squares += squared_norms(those)
    squares += squared_norms(these)[:, None]
    return np.maximum(squares, 0, out=squares)


def _greedy_path(costs: Array) -> NDArray[np.intp]:
    """Join the two nearest loose ends, again and again, until one path is left."""
    path_ending_at = {stop: [stop] for stop in range(len(costs))}
    firsts, seconds = np.triu_indices(len(costs), 1)
    by_cost = costs[firsts, seconds].argsort(kind="stable")
    for a, b in zip(firsts[by_cost].tolist(), seconds[by_cost].tolist(), strict=True):
        left, right = path_ending_at.get(a), path_ending_at.get(b)
        if left and right and left is not right:
            joined = (left if left[-1] == a else left[::-1]) + (
                right if right[0] == b else right[::-1]
            )
            del path_ending_at[a], path_ending_at[b]
            path_ending_at[joined[0]] = path_ending_at[joined[-1]] = joined
    return np.array(path_ending_at.popitem()[1])


def _two_opt(tour: NDArray[np.intp], costs: Array) -> NDArray[np.intp]:
    """Reverse whichever part of the tour saves most, while any does. The first stop stays first."""
    while True:
        following = np.roll(tour, -1)
        legs = costs[tour, following]
        swapped = costs[np.ix_(tour, tour)] + costs[np.ix_(following, following)]
        savings = np.triu(legs[:, None] + legs - swapped, 2)
        i, j = divmod(savings.argmax(), len(tour))
        if savings[i, j] <= 1e-9 * legs.sum():
            return tour
        tour[i + 1 : j + 1] = tour[j:i:-1].copy()
