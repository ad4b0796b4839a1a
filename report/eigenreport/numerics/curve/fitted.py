"""A principal curve once it is fitted."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..matrices import Array, in_order
from . import polyline, reduction
from .checks import as_points, require_at_least
from .hastie_stuetzle import Iteration, Method
from .threads import one_thread
from .vectors import squared_norms


@dataclass(frozen=True, eq=False)
class Projection:
    """Where points fall on a curve. Each array has one row a point, in the order given.

    Attributes:
        pseudotime: the arc length from the curve's first vertex to the projection.
        projected: the nearest point of the curve.
        squared_distances: from each point to its projection.
    """

    pseudotime: Array
    projected: Array
    squared_distances: Array

    @property
    def sum_squares(self) -> float:
        """The sum of the squared distances."""
        return float(self.squared_distances.sum())


@dataclass(frozen=True, eq=False, repr=False)
class PrincipalCurve(Projection):
    """A fitted curve, and the projection onto it of the points it was fitted to.

    Attributes:
        pseudotime: each point's position, as arc length. An open curve runs from the first
            projection, at 0, to the last.
        projected, squared_distances: each point's nearest place on the curve, and how far it is.
        vertices: the curve, as a polyline; a closed one repeats its first vertex at the end.
        df: the spline's degrees of freedom; NaN with any other smoother.
        converged: False if `max_iterations` ran out first.
        history: the start and then each round, with `vertices` and `sum_squares`.
        method: the smoother and the settings, for refitting.
        columns: the names of a DataFrame's columns, by which `project` matches new ones.
    """

    vertices: Array
    df: float
    converged: bool
    history: tuple[Iteration, ...]
    method: Method
    columns: Any = None

    def __repr__(self) -> str:
        return (
            f"<PrincipalCurve through {len(self.pseudotime)} points: df {self.df:g}, "
            f"sum of squares {self.sum_squares:.4g}, {'' if self.converged else 'not '}converged>"
        )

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

        Args:
            X: One row a point, with the columns that the curve was fitted to.
            extend: A point beyond an end falls on that end, unless each end of an open curve is
                first carried straight on by this share of its length. Pseudotime may then be
                negative.

        Example:
            >>> from eigenreport import principal_curve
            >>> curve = principal_curve([[0, 0], [3, 4], [6, 8], [9, 12]])
            >>> curve.project([[4.5, 6]]).pseudotime.round(1).tolist()
            [7.5]
        """
        if self.columns is not None and hasattr(X, "columns"):
            X = in_order(X, self.columns)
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
        unit, centre, radius = reduction.standardised(points)
        return unit, (self.vertices - centre) / radius, radius

    def reversed(self) -> PrincipalCurve:
        """The same curve, run from its other end.

        Example:
            >>> from eigenreport import principal_curve
            >>> curve = principal_curve([[0, 0], [3, 4], [6, 8], [9, 12]])
            >>> (curve.pseudotime + curve.reversed().pseudotime).round().tolist()
            [15.0, 15.0, 15.0, 15.0]
        """
        return replace(
            self,
            pseudotime=np.maximum(self.length - self.pseudotime, 0),
            vertices=self.vertices[::-1],
            history=tuple(replace(past, vertices=past.vertices[::-1]) for past in self.history),
        )
