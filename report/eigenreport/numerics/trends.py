"""How each feature changes along a trajectory."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, issparse

from .polyline import Array
from .smoothing import Spline


@dataclass(frozen=True, eq=False)
class Trends:
    """A smooth trend in pseudotime for each of p features.

    These are effect sizes and not tests: the same values placed the curve, so a p-value from them
    would be too small.
    """

    effect: Array  # p: the share of variance that the trend explains (adjusted R², from 0 to 1)
    amplitude: Array  # p: the range of the trend, in the feature's own units
    grid: Array  # evenly spaced pseudotimes
    profiles: Array  # len(grid) × p: the trends


def feature_trends(
    values: ArrayLike | csr_array, pseudotime: ArrayLike, *, df: float = 5.0, n_grid: int = 100
) -> Trends:
    """Fit a smoothing spline with `df` degrees of freedom to every column of `values` at once.

    `values` has one row a sample and no gaps. If sparse, it is never made dense. With few samples
    `df` is lowered to half their number.
    """
    table = csr_array(values) if issparse(values) else np.asarray(values, dtype=np.float64)
    times = np.asarray(pseudotime, dtype=np.float64)
    if table.ndim != 2 or times.shape != table.shape[:1]:
        raise ValueError("values must have one row for each pseudotime.")
    if len(times) < 3 or not np.ptp(times) > 0:
        raise ValueError("A trend needs at least 3 finite pseudotimes that are not all the same.")
    n, grid = len(times), np.linspace(times.min(), times.max(), n_grid)
    centred, means, total = _centred(table)
    spline = Spline(min(df, max(n / 2, 2)))
    modes, shrinkage, coefficients = spline.decompose(times, centred, grid)
    profiles = modes @ (shrinkage[:, None] * coefficients) + means

    removed = shrinkage * (
        2 - shrinkage
    )  # the share of each mode's square that leaves the residual
    residual = (_sums_of_squares(centred) - removed @ coefficients**2) / (n - removed.sum())
    unexplained = np.divide(residual, total / (n - 1), out=np.ones_like(total), where=total > 0)
    return Trends(np.clip(1 - unexplained, 0, 1), np.ptp(profiles, axis=0), grid, profiles)


def _centred(table: Array | csr_array) -> tuple[Array | csr_array, Array, Array]:
    """The table less what can be taken off without filling it in; that; and the sums of squares."""
    if isinstance(table, np.ndarray):
        first = table[0]
        table = table - first  # exact for a constant column, which its mean is not
    else:
        first = np.zeros(table.shape[1])
    squares = _sums_of_squares(table)
    total = squares - (np.ones(table.shape[0]) @ table) ** 2 / table.shape[0]
    return table, first, np.where(total > 1e-10 * squares, total, 0)


def _sums_of_squares(table: Array | csr_array) -> Array:
    if isinstance(table, np.ndarray):
        return np.einsum("ij,ij->j", table, table)
    squares = np.square(table.data, dtype=np.float64)
    return np.ones(table.shape[0]) @ csr_array((squares, table.indices, table.indptr), table.shape)
