"""The algorithm of Hastie and Stuetzle (1989), "Principal curves", JASA 84:502–516.

The points are taken to be centred, with a spread of about 1.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..matrices import Array
from . import polyline
from .smoothing import Smoother

_ROUNDING = 1e-13  # a squared distance below this is rounding error


def alternate(
    points: Array, start: Array, method: Method, max_iterations: int, tolerance: float
) -> Fit:
    """Project, smooth and repeat, until the distance from the points to the curve settles."""
    step = method.project(points, start)
    history = [step.summary()]
    for _ in range(max_iterations):
        curve = method.smooth(points, step)
        previous, step = step, method.project(points, curve)
        history.append(step.summary())
        if abs(previous.loss - step.loss) <= tolerance * previous.loss:
            return Fit(step, history, converged=True)
    return Fit(step, history, converged=False)


@dataclass(frozen=True)
class Method:
    """The two halves of a round, and their settings."""

    smoother: Smoother
    n_vertices: int
    closed: bool
    stretch: float  # how far an end may be carried on, in segments
    robust: bool

    def project(self, points: Array, vertices: Array) -> Step:
        """Move each point to the nearest place on the curve."""
        pseudotime, squares = polyline.project(points, vertices)
        limit = outlier_limit(squares) if self.robust else np.inf
        return Step(vertices, pseudotime, squares, limit)

    def smooth(self, points: Array, step: Step) -> Array:
        """The curve through the local averages of the points, taken in order of pseudotime."""
        pseudotime = step.pseudotime
        if not (near := step.squared_distances <= step.limit).all():
            pseudotime, points = pseudotime[near], points.compress(near, axis=0)
        first, last = float(pseudotime.min()), float(pseudotime.max())
        if last - first < np.sqrt(_ROUNDING):
            return step.vertices  # the points are in no order, so there is nothing to average along
        if self.closed:
            first, last = 0, polyline.arc_lengths(step.vertices)[-1]
        grid = np.linspace(first, last, self.n_vertices)
        # A smoother swings wide where it has no points, and wider every round. Go straight there.
        vertices = self.smoother(pseudotime, points, grid)[_near_a_sample(grid, pseudotime)]
        if self.closed:
            return np.vstack([vertices[:-1], vertices[0]])
        heads, tails = points[pseudotime <= grid[2]], points[pseudotime >= grid[-3]]
        return self._reaching(vertices, heads, tails)

    def _reaching(self, vertices: Array, heads: Array, tails: Array) -> Array:
        """Carry each end straight on towards its own last points, or they would pile up on it.

        An end that went further than they do might cut through another arm of the curve.
        """
        lengths, directions = polyline.segments(vertices)
        most = self.stretch * lengths.sum() / (self.n_vertices - 1)
        before = ((vertices[0] - heads) @ directions[0]).max(initial=0)
        after = ((tails - vertices[-1]) @ directions[-1]).max(initial=0)
        return polyline.extended(vertices, min(before, most), min(after, most))


@dataclass(frozen=True)
class Step:
    """One curve of the iteration, and where the points fall on it."""

    vertices: Array
    pseudotime: Array
    squared_distances: Array
    limit: float = np.inf  # a point whose squared distance is above this is an outlier

    @property
    def loss(self) -> float:
        """The sum of squared distances, with each outlier's capped."""
        return float(self.squared_distances.clip(_ROUNDING, self.limit).sum())

    def summary(self) -> Iteration:
        """The part of the curve that the points cover, and their distance from it."""
        vertices = self.vertices
        if not polyline.is_closed(vertices):
            vertices = polyline.between(vertices, self.pseudotime.min(), self.pseudotime.max())
        return Iteration(vertices, float(self.squared_distances.sum()))


@dataclass(frozen=True, eq=False)
class Iteration:
    """A curve met on the way, and the sum of squared distances from the points to it."""

    vertices: Array
    sum_squares: float


@dataclass(frozen=True)
class Fit:
    """Where the iteration ended, and how it got there."""

    last: Step
    history: list[Iteration]
    converged: bool


def outlier_limit(squared_distances: Array) -> float:
    """The squared distance beyond which a point is an outlier: 2.5 times as far as 95% reach."""
    rank = int(0.95 * len(squared_distances))
    return 2.5**2 * float(np.partition(squared_distances, rank)[rank]) + _ROUNDING


def _near_a_sample(grid: Array, pseudotime: Array, steps: int = 4) -> NDArray[np.bool_]:
    """Which points of the grid lie within so many of its steps of a sample, or of an end."""
    occupied = np.zeros(len(grid))
    occupied[((pseudotime - grid[0]) / (grid[1] - grid[0]) + 0.5).astype(np.intp)] = 1
    occupied[[0, -1]] = 1
    return np.convolve(occupied, np.ones(2 * steps + 1), mode="same") > 0
