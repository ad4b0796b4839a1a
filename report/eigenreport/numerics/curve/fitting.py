"""From the caller's points and options to a fitted curve."""

from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..matrices import Array
from . import polyline, reduction, selection, starts
from .checks import as_points, require_at_least, require_room_for_a_curve
from .fitted import PrincipalCurve
from .hastie_stuetzle import Fit, Iteration, Method, alternate
from .smoothing import Lowess, Smoother, Spline
from .threads import one_thread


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

    The result is deterministic, and its direction is arbitrary. `df=5, start="pca"` is the
    classical fit, and the default of R's princurve.

    Args:
        X: One row a point, at least three of them. Columns should be in comparable units.
        df: The spline's degrees of freedom, from 2 (a straight line) up. "auto" chooses by
            description length, which gives a curve no credit for being long.
        start: "pca" is the first principal axis, or an ellipse if `closed`. "auto" also tries short
            paths through cluster centres, which find spirals and hairpins. An earlier fit, or the
            vertices of any curve in order, is used as given.
        closed: Fit a loop.
        smoother: "spline"; "lowess" or `eigenreport.numerics.curve.Lowess(span)`; or any
            `smoother(pseudotime, points, grid)` that returns the average point at each value of
            the grid. It is given centred and rescaled points.
            `df` applies to the spline alone.
        stretch: By how many of its segments each end may be carried straight on in a round, so
            that the last points do not pile up on it. With 0 the ends are left where they fall.
        robust: Leave points far from the curve out of the smoothing; they are still projected.
            The default is to do so when `start` is "auto".
        max_iterations: The most rounds of smoothing and projecting.
        tolerance: Stop once a round changes the sum of squares by less than this share.

    Returns:
        A `PrincipalCurve`. `np.argsort(curve.pseudotime)` puts the points in order, and
        `curve.project(X_new).pseudotime` places new ones on the same scale.

    Raises:
        ValueError: If the points cannot carry a curve or an option is out of range.

    Example:
        >>> import numpy as np
        >>> angle = np.linspace(0, np.pi, 50)
        >>> curve = principal_curve(np.column_stack([np.cos(angle), np.sin(angle)]))
        >>> bool(abs(np.corrcoef(curve.pseudotime, angle)[0, 1]) > 0.999)
        True
    """
    given = as_points(X)
    require_room_for_a_curve(given)
    require_at_least(0, stretch=stretch, tolerance=tolerance)
    require_at_least(1, max_iterations=max_iterations)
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
        points, centre, radius = reduction.standardised(given)
        first = None if searching else _first_curve(start, points, centre, radius, closed)
        df = dfs[0]
        if first is None or len(dfs) > 1:
            first, df = selection.choose(points, first, dfs, method_for)
        fit = alternate(points, first, method_for(df), int(max_iterations), tolerance)
    del points  # a million of them should not be held beside their projections
    curve = _in_given_units(fit, centre, radius, method_for(df))
    return replace(curve, columns=getattr(X, "columns", None))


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
            raise ValueError(f"start must be 'auto', 'pca' or a curve, not {start!r}")
        return starts.principal_ellipse(points) if closed else starts.principal_line(points)
    given = np.asarray(start.vertices if isinstance(start, PrincipalCurve) else start, dtype=float)
    if given.shape[1:] != centre.shape or len(given) < 2 or not np.isfinite(given).all():
        raise ValueError(f"start must have 2 or more rows of {len(centre)} finite numbers")
    vertices = (given - centre) / radius
    if closed and not polyline.is_closed(vertices):
        vertices = np.vstack([vertices, vertices[0]])
    if np.ptp(polyline.project(points, vertices)[0]) == 0:
        raise ValueError("every point falls on the same place of start; it must run through them")
    return vertices


def _candidate_dfs(df: float | str, smoother: object, closed: bool) -> list[float]:
    if smoother != "spline":
        if df != "auto":
            raise ValueError("df applies only to smoother='spline'")
        return [selection.CLASSICAL_DF]
    if df == "auto":  # a loop turns through a full circle, and with fewer than 8 can only be round
        return [df for df in selection.DEGREES_OF_FREEDOM if df >= 8 or not closed]
    require_at_least(3 if closed else 2, df=df)
    return [float(df)]


def _smoother(choice: str | Smoother, df: float, closed: bool) -> Smoother:
    if choice == "spline":
        return Spline(df, closed)
    if choice == "lowess":  # a running line over two thirds of a loop would collapse it
        return Lowess(span=0.2, closed=True) if closed else Lowess()
    if isinstance(choice, Lowess):
        return replace(choice, closed=closed)
    if not callable(choice):
        raise ValueError(f"smoother must be 'spline', 'lowess' or a function, not {choice!r}")
    return partial(_checked, choice)


def _checked(smoother: Smoother, pseudotime: Array, points: Array, grid: Array) -> Array:
    vertices = np.asarray(smoother(pseudotime, points, grid), dtype=np.float64)
    if vertices.shape != (len(grid), points.shape[1]) or not np.isfinite(vertices).all():
        raise ValueError("smoother must return one finite point for each value of the grid")
    return vertices
