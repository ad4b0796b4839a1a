"""Rough orders for noisy samples, from the distances between them through their neighbours."""

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from ..curve import reduction, routes
from ..curve.vectors import nearest_rows, principal_axes, squared_distances
from ..matrices import Array
from .ranks import ranks_of

_NEIGHBOURHOODS = (0.5, 1.0)  # times the square root of the number of points
_MOST_LANDMARKS = 100
_MODES = 10


def first_order(points: Array) -> Array:
    """A rank for each of a few hundred points: what two sizes of neighbourhood agree on.

    Each gives the first coordinate of Isomap (Tenenbaum, de Silva and Langford 2000), which unlike
    the first principal axis follows a series round a bend.
    """
    counts = (max(int(size * np.sqrt(len(points))), 2) for size in _NEIGHBOURHOODS)
    orders = np.column_stack([ranks_of(_isomap(points, count)) for count in counts])
    return ranks_of(_first_component(orders))


def order_from(points: Array, row: int) -> Array:
    """A rank for each point by its distance from that one: what two kinds of walk agree on.

    The shortest walk is misled by one stray link, and a random walk barely tells near points apart.
    """
    count = min(max(int(0.7 * np.sqrt(len(points))), 2), len(points) - 1)
    shortest = dijkstra(_graph(points, count), directed=False, indices=row)
    return ranks_of(ranks_of(shortest) + ranks_of(_diffusion_distances(points, count, row)))


def _diffusion_distances(points: Array, count: int, row: int) -> Array:
    """How remote each point is for a random walk from that one (Haghverdi and others 2016)."""
    squares = squared_distances(points)
    radii = np.sqrt(np.partition(squares, count, axis=1)[:, count]) + 1e-9
    linked = _graph(points, count).toarray() > 0
    weights = np.maximum(np.exp(-squares / np.outer(radii, radii)), 0.01) * (linked | linked.T)
    balance = weights.sum(axis=1) ** -0.5
    slowest = max(len(points) - 1 - _MODES, 0), len(points) - 2  # the last is the constant
    rates, modes = eigh(weights * np.outer(balance, balance), subset_by_index=slowest)
    places = balance[:, None] * modes * rates / (1 - rates + 1e-12)
    return np.linalg.norm(places - places[row], axis=1)


def _isomap(points: Array, neighbours: int) -> Array:
    landmarks = reduction.thinned(points, _MOST_LANDMARKS)
    squares = dijkstra(_graph(points, neighbours), directed=False, indices=landmarks).T ** 2
    return _first_component(squares - squares.mean(axis=1, keepdims=True))


def _graph(points: Array, neighbours: int) -> csr_array:
    """Links to each point's nearest others, and the shortest that join what is then still apart."""
    linked = routes.spanning_tree(points).toarray() > 0
    np.put_along_axis(linked, nearest_rows(points, neighbours), True, axis=1)
    return csr_array(linked * (np.sqrt(squared_distances(points)) + 1e-7))


def _first_component(columns: Array) -> Array:
    centred = columns - columns.mean(axis=0)
    return centred @ principal_axes(centred, 1)[:, 0]
