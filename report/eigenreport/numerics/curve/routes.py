"""Trees and paths through a few dozen stops, one a row."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra, minimum_spanning_tree

from ..matrices import Array
from .vectors import squared_distances

Order = NDArray[np.intp]


def spanning_tree(stops: Array) -> csr_array:
    """The shortest set of links that joins all the stops."""
    return csr_array(minimum_spanning_tree(_distances(stops)))


def longest_path(tree: csr_array) -> Order:
    """The stops on the tree's trunk, in order. Its ends are each furthest from some other stop."""
    first = dijkstra(tree, directed=False, indices=0).argmax()
    reach, previous = dijkstra(tree, directed=False, indices=first, return_predecessors=True)
    path = [reach.argmax()]
    while path[-1] != first:
        path.append(previous[path[-1]])
    return np.array(path)


def shortest_path(stops: Array, closed: bool) -> Order:
    """A short way through all the stops: a travelling salesman's greedy tour, then 2-opt."""
    costs = _distances(stops)
    order = _greedy_path(costs)
    if closed:
        tour = _two_opt(order, costs)
        return np.append(tour, tour[0])
    # An open path is a tour with one more stop, which costs nothing to reach.
    return _two_opt(np.append(len(costs), order), np.pad(costs, (0, 1)))[1:]


def _distances(stops: Array) -> Array:
    # Never quite zero, which SciPy would read as no link.
    return np.sqrt(squared_distances(stops)) + 1e-7


def _greedy_path(costs: Array) -> Order:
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


def _two_opt(tour: Order, costs: Array) -> Order:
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
