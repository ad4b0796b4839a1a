"""The rounds of Hastie and Stuetzle on a tree: curves, called arms, whose ends meet at forks.

The points are taken to be centred, with a spread of about 1.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import dijkstra

from ..matrices import Array
from . import polyline, routes
from .hastie_stuetzle import Method, Step
from .smoothing import Spline

ARM_DF = 3.0  # one gentle bend; a freer arm would wander into its neighbour
_METHOD = Method(Spline(ARM_DF), n_vertices=16, closed=False, stretch=2.0, robust=False)
_FEWEST_TO_SMOOTH = 4


@dataclass(frozen=True, eq=False)
class Arm:
    """A curve between two numbered nodes. A node with one arm is a tip, and any other a fork."""

    first: int
    last: int
    vertices: Array

    @property
    def length(self) -> float:
        return float(polyline.arc_lengths(self.vertices)[-1])

    def reversed(self) -> "Arm":
        return Arm(self.last, self.first, self.vertices[::-1])


def alternate(points: Array, arms: list[Arm], rounds: int = 6) -> list[Arm]:
    """Give each point to its nearest arm, smooth each arm, join them up again, and repeat."""
    for _ in range(rounds):
        nearest, positions, squares = project(points, [arm.vertices for arm in arms])
        smoothed = []
        for number, arm in enumerate(arms):
            own = nearest == number
            if own.sum() >= _FEWEST_TO_SMOOTH:
                step = Step(arm.vertices, positions[own], squares[own])
                arm = replace(arm, vertices=_METHOD.smooth(points[own], step))
            smoothed.append(arm)
        arms = _joined(smoothed)
    return arms


def project(points: Array, curves: list[Array]) -> tuple[NDArray[np.intp], Array, Array]:
    """Each point's nearest curve, its position on that, and the squared distance to it."""
    positions, squares = np.stack([polyline.project(points, curve) for curve in curves], axis=1)
    # A point that falls on a fork is as near to each of its arms, and rounding must not decide.
    handicaps = 1 + 1e-7 * np.arange(len(curves))[:, None]
    nearest, rows = (squares * handicaps).argmin(axis=0), np.arange(len(points))
    return nearest, positions[nearest, rows], squares[nearest, rows]


def points_at(curves: list[Array], nearest: NDArray[np.intp], positions: Array) -> Array:
    """The places that `project` found."""
    places = np.empty((len(nearest), curves[0].shape[1]))
    for number, curve in enumerate(curves):
        places[nearest == number] = polyline.points_at(curve, positions[nearest == number])
    return places


def degrees(arms: list[Arm]) -> Counter[int]:
    """How many arms meet at each node."""
    return Counter(node for arm in arms for node in (arm.first, arm.last))


def nodes(arms: list[Arm]) -> dict[int, Array]:
    """Where each node lies: at the mean of the ends that meet there."""
    ends: dict[int, list[Array]] = {}
    for arm in arms:
        ends.setdefault(arm.first, []).append(arm.vertices[0])
        ends.setdefault(arm.last, []).append(arm.vertices[-1])
    return {node: np.mean(places, axis=0) for node, places in ends.items()}


def growing(centres: Array) -> Iterator[list[Arm]]:
    """Parts of the centres' spanning tree: its trunk and longest twig, then a twig more a time."""
    tree = routes.spanning_tree(centres)
    trunk = routes.longest_path(tree).tolist()
    paths = [trunk]
    while len(taken := {stop for path in paths for stop in path}) < len(centres):
        reach, previous, _ = dijkstra(
            tree, directed=False, indices=sorted(taken), return_predecessors=True, min_only=True
        )
        twig = [int(reach.argmax())]
        while twig[-1] not in taken:
            twig.append(int(previous[twig[-1]]))
        paths = [*(part for path in paths for part in _cut(path, twig[-1])), twig]
        yield [Arm(path[0], path[-1], centres[path]) for path in paths]


def _cut(path: list[int], fork: int) -> list[list[int]]:
    if fork not in path[1:-1]:
        return [path]
    place = path.index(fork)
    return [path[: place + 1], path[place:]]


def _joined(arms: list[Arm]) -> list[Arm]:
    """Move the ends that share a fork to their mean. The rest of an arm follows by degrees."""
    places = nodes(arms)
    joined = []
    for arm in arms:
        along = np.linspace(0, 1, len(arm.vertices))[:, None]
        head, tail = places[arm.first] - arm.vertices[0], places[arm.last] - arm.vertices[-1]
        vertices = arm.vertices + (1 - along) ** 3 * head + along**3 * tail
        joined.append(replace(arm, vertices=vertices))
    return joined
