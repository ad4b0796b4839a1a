"""Refusing, in plain words, what no curve can be fitted to."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from ..matrices import Array, is_sparse
from ..passes import as_matrix


def as_points(X: ArrayLike, columns: int | None = None) -> Array:
    """X as an array of finite floats, with so many columns if that is given."""
    if is_sparse(X):
        raise ValueError("X is sparse; fit the curve to its first principal components")
    points = np.asarray(as_matrix(X), dtype=np.float64)
    if columns not in (None, points.shape[1]):
        raise ValueError(f"X must have {columns} columns, not {points.shape[1]}")
    if not np.isfinite(points).all():
        raise ValueError("X has missing or infinite values; fill or drop them first")
    return points


def require_room_for_a_curve(points: Array) -> None:
    """Refuse points that are too few, all the same, or of a size whose squares are out of range."""
    n, d = points.shape
    if n < 3 or d < 2:
        raise ValueError(f"a curve needs at least 3 points and 2 columns; X is {n} × {d}")
    if (points[1:] == points[:-1]).all():
        raise ValueError("all the points are the same, so no curve runs through them")
    if not 1e-100 < max(points.max(), -points.min()) < 1e100:
        raise ValueError("the values in X are too large or too small to square; rescale them")


def require_at_least(least: float, **options: object) -> None:
    """Refuse any option that is not a finite number from `least` up."""
    for name, value in options.items():
        if not (isinstance(value, Real) and least <= float(value) < np.inf):
            raise ValueError(f"{name} must be a number, at least {least}, not {value!r}")
