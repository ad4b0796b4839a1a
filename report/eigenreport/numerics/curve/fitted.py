"""A principal curve once it is fitted."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from ..centring import Array
from . import polyline, sketch
from .checks import as_points, require_at_least
from .hastie_stuetzle import Iteration, Method
from .threads import one_thread
from .vectors import squared_norms


@dataclass(frozen=True, eq=False)
class Projection:
    """Where points fall on a curve, one row a point."""

    pseudotime: Array  # arc length from the curve's first vertex
    projected: Array  # the nearest point of the curve
    squared_distances: Array  # from each point to its projection

    @property
    def sum_squares(self) -> float:
        """The sum of the squared distances."""
        return float(self.squared_distances.sum())


@dataclass(frozen=True, eq=False)
class PrincipalCurve(Projection):
    """A fitted curve, and the projection onto it of the points it was fitted to.

    An open curve runs from the first of those projections, at pseudotime 0, to the last.
    """

    vertices: Array  # the curve, as a polyline; a closed one repeats its first vertex at the end
    df: float  # the spline's degrees of freedom; NaN with any other smoother
    converged: bool  # False if `max_iterations` ran out first
    history: tuple[Iteration, ...] = field(repr=False)  # the start, then each round's curve
    method: Method = field(repr=False)  # how it was fitted

    @property
    def closed(self) -> bool:
        """Whether the curve is a loop."""
        return self.method.closed

    @property
    def length(self) -> float:
        """The arc length of the whole curve."""
        return float(polyline.arc_lengths(self.vertices)[-1])

    def project(self, X: ArrayLike, *, extend: float = 0.0) -> Projection:
        """Project new points, with the origin and the direction of the fit.

        A point beyond an end falls on that end. With `extend`, each end of an open curve is first
        carried straight on by that share of the curve's length, so pseudotime may be negative.
        """
        points = as_points(X, columns=self.vertices.shape[1])
        require_at_least(0, extend=extend)
        overhang = 0.0 if self.closed else extend * self.length
        vertices = polyline.extended(self.vertices, overhang, overhang)
        centre = self.vertices.mean(axis=0)
        with one_thread():
            positions, _ = polyline.project(points - centre, vertices - centre)
        projected = polyline.points_at(vertices, positions)
        pseudotime = positions - overhang
        return Projection(pseudotime, projected, squared_norms(points - projected))

    def standardised(self, X: ArrayLike) -> tuple[Array, Array, float]:
        """The fitted points `X` and the vertices, centred and divided by a radius; that radius."""
        points = as_points(X, columns=self.vertices.shape[1])
        if len(points) != len(self.pseudotime):
            raise ValueError(f"the curve was fitted to {len(self.pseudotime)} points, not these")
        unit, centre, radius = sketch.standardised(points)
        return unit, (self.vertices - centre) / radius, radius

    def reversed(self) -> PrincipalCurve:
        """The same curve, run from its other end."""
        return replace(
            self,
            pseudotime=np.maximum(self.length - self.pseudotime, 0),
            vertices=self.vertices[::-1],
            history=tuple(replace(past, vertices=past.vertices[::-1]) for past in self.history),
        )
