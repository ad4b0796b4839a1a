"""Principal curves: smooth curves through the middle of a cloud of points."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cache
from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

from . import polyline, selection, sketch, starts
from .hastie_stuetzle import Fit, Iteration, Method, alternate
from .polyline import Array
from .smoothing import Lowess, Smoother, Spline

__all__ = ["Iteration", "Lowess", "PrincipalCurve", "Projection", "Smoother", "principal_curve"]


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
        points = _as_points(X, "X", columns=self.vertices.shape[1])
        _require_at_least(0, extend=extend)
        overhang = 0.0 if self.closed else extend * self.length
        vertices = polyline.extended(self.vertices, overhang, overhang)
        centre = self.vertices.mean(axis=0)
        with one_thread():
            positions, _ = polyline.project(points - centre, vertices - centre)
        projected = polyline.points_at(vertices, positions)
        pseudotime = positions - overhang
        return Projection(pseudotime, projected, polyline.squared_norms(points - projected))

    def reversed(self) -> PrincipalCurve:
        """The same curve, run from its other end."""
        return replace(
            self,
            pseudotime=np.maximum(self.length - self.pseudotime, 0),
            vertices=self.vertices[::-1],
            history=tuple(replace(past, vertices=past.vertices[::-1]) for past in self.history),
        )


def principal_curve(
    X: ArrayLike,
    df: float | Literal["auto"] = "auto",
    start: Literal["auto", "pca"] | PrincipalCurve | ArrayLike = "auto",
    closed: bool = False,
    *,
    smoother: Literal["spline", "lowess"] | Smoother = "spline",
    stretch: float = 2.0,
    robust: bool | None = None,
    max_iterations: int = 30,
    tolerance: float = 1e-3,
) -> PrincipalCurve:
    """Fit a principal curve (Hastie and Stuetzle 1989) and order the points along it.

    The result is deterministic, and its direction is arbitrary. `df=5, start="pca"` is the classical
    fit, and the default of R's princurve.

    Args:
        X: One row a point, at least three of them. Columns should be in comparable units.
        df: The spline's degrees of freedom, from 2 (a straight line) up. "auto" chooses by
            description length, which gives a curve no credit for being long.
        start: "pca" is the first principal axis, or an ellipse if `closed`. "auto" also tries short
            paths through cluster centres, which find spirals and hairpins. An earlier fit, or the
            vertices of any curve in order, is used as given.
        closed: Fit a loop.
        smoother: "spline"; "lowess" or `Lowess(span)`; or any `smoother(pseudotime, points, grid)`
            that returns the average point at each value of the grid. It is given centred and
            rescaled points. `df` applies to the spline alone.
        stretch: By how many of its segments each end may be carried straight on in a round, so
            that the last points do not pile up on it. With 0 the ends are left where they fall.
        robust: Leave points far from the curve out of the smoothing; they are still projected.
            The default is to do so when `start` is "auto".
        max_iterations: The most rounds of smoothing and projecting.
        tolerance: Stop once a round changes the sum of squares by less than this share.

    Raises:
        ValueError: If the points cannot carry a curve or an option is out of range.
    """
    given = _as_points(X, "X")
    _require_room_for_a_curve(given, closed)
    _require_at_least(0, stretch=stretch, tolerance=tolerance)
    _require_at_least(1, max_iterations=max_iterations)
    dfs = _candidate_dfs(df, smoother, closed)
    searching = isinstance(start, str) and start == "auto"

    def method_for(df: float) -> Method:
        return Method(
            _smoother(smoother, df, closed),
            n_vertices=int(np.clip(5 * df, 32, 400)) if smoother == "spline" else 100,
            closed=closed,
            stretch=stretch,
            robust=searching if robust is None else robust,
        )

    with one_thread():
        points, centre, radius = sketch.standardised(given)
        first = None if searching else _first_curve(start, points, centre, radius, closed)
        df = dfs[0]
        if first is None or len(dfs) > 1:
            first, df = selection.choose(points, first, dfs, method_for)
        fit = alternate(points, first, method_for(df), int(max_iterations), tolerance)
    del points  # a million of them should not be held beside their projections
    return _in_given_units(fit, centre, radius, method_for(df))


def one_thread():  # type: ignore[no-untyped-def]
    """Keep BLAS to one thread: waking others costs more than our small products do."""
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def _in_given_units(fit: Fit, centre: Array, radius: float, method: Method) -> PrincipalCurve:
    history = tuple(
        Iteration(centre + radius * past.vertices, radius**2 * past.sum_squares)
        for past in fit.history
    )
    positions = fit.last.pseudotime
    pseudotime = radius * (positions if method.closed else positions - positions.min())
    return PrincipalCurve(
        pseudotime=pseudotime,
        projected=polyline.points_at(history[-1].vertices, pseudotime),
        squared_distances=radius**2 * fit.last.squared_distances,
        vertices=history[-1].vertices,
        df=method.smoother.df if isinstance(method.smoother, Spline) else np.nan,
        converged=fit.converged,
        history=history,
        method=method,
    )


def _first_curve(
    start: PrincipalCurve | ArrayLike, points: Array, centre: Array, radius: float, closed: bool
) -> Array:
    if isinstance(start, str):
        if start != "pca":
            raise ValueError(f"start must be 'auto', 'pca' or a curve, not {start!r}.")
        return starts.principal_ellipse(points) if closed else starts.principal_line(points)
    vertices = start.vertices if isinstance(start, PrincipalCurve) else start
    vertices = (_as_points(vertices, "start", columns=len(centre)) - centre) / radius
    if closed and not polyline.is_closed(vertices):
        vertices = np.vstack([vertices, vertices[0]])
    if len(vertices) < 2 or np.ptp(polyline.project(points, vertices)[0]) == 0:
        raise ValueError("Every point falls on the same place of start; it must run through them.")
    return vertices


def _candidate_dfs(df: float | str, smoother: object, closed: bool) -> tuple[float, ...]:
    if smoother != "spline":
        if df != "auto":
            raise ValueError("df applies only to smoother='spline'.")
        return (5.0,)  # what the search charges for the curve; the same for every start
    fewest = 3 if closed else 2  # a line has two; a loop has a constant, a sine and a cosine
    if isinstance(df, str) and df == "auto":
        return tuple(df for df in selection.DEGREES_OF_FREEDOM if df >= fewest)
    _require_at_least(fewest, df=df)
    return (float(df),)


def _smoother(choice: str | Smoother, df: float, closed: bool) -> Smoother:
    if choice == "spline":
        return Spline(df, closed)
    if choice == "lowess":
        return Lowess(closed=closed)
    if isinstance(choice, Lowess):
        return replace(choice, closed=closed)
    if not callable(choice):
        raise ValueError(f"smoother must be 'spline', 'lowess' or a function, not {choice!r}.")
    return choice


def _as_points(values: ArrayLike, name: str, columns: int | None = None) -> Array:
    try:
        points = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a dense table of numbers.") from None
    if points.ndim != 2 or points.size == 0:
        raise ValueError(f"{name} must have one row a point, but its shape is {points.shape}.")
    if columns not in (None, points.shape[1]):
        raise ValueError(f"{name} must have {columns} columns, not {points.shape[1]}.")
    if not np.isfinite(points).all():
        raise ValueError(f"{name} has missing or infinite values; fill or drop them first.")
    return points


def _require_room_for_a_curve(points: Array, closed: bool) -> None:
    if len(points) < 3:
        raise ValueError(f"A curve needs at least 3 points, but X has {len(points)}.")
    if points.shape[1] < 2:
        raise ValueError("A curve needs at least 2 columns, but X has 1.")
    if (points[1:] == points[:-1]).all():
        raise ValueError("All the points are the same, so no curve runs through them.")


def _require_at_least(least: float, **options: object) -> None:
    for name, value in options.items():
        if not (isinstance(value, Real) and least <= float(value) < np.inf):
            raise ValueError(f"{name} must be a number, at least {least}, not {value!r}.")
