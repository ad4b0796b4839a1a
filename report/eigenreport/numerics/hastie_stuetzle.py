"""The algorithm of Hastie and Stuetzle (1989), "Principal curves", JASA 84:502, section 5.

The points are taken to be centred, with a spread of about 1.
"""

from dataclasses import dataclass

import numpy as np

from . import polyline
from .polyline import Array
from .smoothing import Smoother

# Squared distances below this are rounding error, for points whose spread is about 1.
ROUNDING = 1e-13


@dataclass(frozen=True)
class Iteration:
    """A curve met on the way, and the sum of squared distances from the points to it."""

    vertices: Array
    sum_squares: float


@dataclass(frozen=True)
class Step:
    """One curve of the iteration, and where the points fall on it."""

    vertices: Array
    pseudotime: Array
    squared_distances: Array
    limit: float  # a point whose squared distance is above this is an outlier

    @property
    def loss(self) -> float:
        """The sum of squared distances, with each outlier's capped."""
        return float(np.minimum(self.squared_distances, self.limit).sum())

    def summary(self) -> Iteration:
        """The part of the curve that the points cover, and their distance from it."""
        vertices = self.vertices
        if not polyline.is_closed(vertices):
            vertices = polyline.between(vertices, self.pseudotime.min(), self.pseudotime.max())
        return Iteration(vertices, float(self.squared_distances.sum()))


@dataclass(frozen=True)
class Method:
    """How a round smooths and projects."""

    smoother: Smoother
    n_vertices: int
    closed: bool
    stretch: float
    robust: bool

    def project(self, points: Array, vertices: Array) -> Step:
        """Move each point to the nearest place on the curve."""
        if not self.closed:
            vertices = polyline.stretched(vertices, self.stretch)
        pseudotime, squares = polyline.project(points, vertices)
        limit = outlier_limit(squares) if self.robust else np.inf
        return Step(vertices, pseudotime, squares, limit)

    def smooth(self, points: Array, step: Step) -> Array:
        """The curve through the local averages of the points, taken in order of pseudotime."""
        pseudotime = step.pseudotime
        if self.robust and not (near := step.squared_distances <= step.limit).all():
            pseudotime, points = pseudotime[near], points.compress(near, axis=0)
        first, last = pseudotime.min(), pseudotime.max()
        if first == last:
            return step.vertices  # the points are in no order, so there is nothing to average along
        if self.closed:
            first, last = 0, polyline.arc_lengths(step.vertices)[-1]
        vertices = self.smoother(pseudotime, points, np.linspace(first, last, self.n_vertices))
        return np.vstack([vertices[:-1], vertices[0]]) if self.closed else vertices


@dataclass(frozen=True)
class Fit:
    """Where the iteration ended, and how it got there."""

    last: Step
    history: list[Iteration]
    converged: bool


def alternate(
    points: Array, start: Array, method: Method, max_iterations: int, tolerance: float = 1e-3
) -> Fit:
    """Project, smooth and repeat, until the distance from the points to the curve settles."""
    step = method.project(points, start)
    history = [step.summary()]
    for _ in range(max_iterations):
        curve = method.smooth(points, step)
        previous, step = step, method.project(points, curve)
        history.append(step.summary())
        if abs(previous.loss - step.loss) <= tolerance * previous.loss + ROUNDING * len(points):
            return Fit(step, history, converged=True)
    return Fit(step, history, converged=False)


def outlier_limit(squared_distances: Array) -> float:
    """The squared distance beyond which a point is an outlier: 2.5 times as far as 95% reach."""
    rank = int(0.95 * len(squared_distances))
    return 2.5**2 * float(np.partition(squared_distances, rank)[rank]) + ROUNDING
