"""How each feature changes along a trajectory."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..curve.smoothing import Spline
from ..matrices import Array, Matrix
from ..moments import column_moments
from ..passes import as_matrix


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
    values: Matrix,
    pseudotime: ArrayLike,
    *,
    df: float = 5.0,
    n_grid: int = 100,
    period: float | None = None,
) -> Trends:
    """Fit a smoothing spline with `df` degrees of freedom to every column of `values` at once.

    Args:
        values: One row a sample, with no gaps. If sparse, it is never made dense.
        pseudotime: Each sample's position.
        df: With few samples it is lowered to half their number.
        n_grid: At how many pseudotimes the trends are given.
        period: The length of a closed curve, to make the trends periodic.

    Example:
        >>> values = [[time, (-1) ** time] for time in range(20)]
        >>> feature_trends(values, range(20)).effect.round(2).tolist()
        [1.0, 0.0]
    """
    table, times = as_matrix(values), np.asarray(pseudotime, dtype=np.float64)
    n = table.shape[0]
    if times.shape != (n,) or not np.isfinite(times).all():
        raise ValueError(f"pseudotime must have one finite value for each of the {n} rows")
    if n < 3 or np.ptp(times) == 0:
        raise ValueError("a trend needs at least 3 samples, not all at the same pseudotime")
    means, variances = column_moments(table)
    if not np.isfinite(variances).all():
        raise ValueError("values has missing or infinite entries; fill or drop them first")

    if period is None:
        grid = np.linspace(times.min(), times.max(), n_grid)
        spline = Spline(min(df, max(n / 2, 2)))
    else:
        times, grid = times % period, np.linspace(0, period, n_grid)
        spline = Spline(max(min(df, n / 2), 3), closed=True)
    modes, shrinkage, coefficients = spline.decompose(times, table, grid)
    # Centre the coefficients and not the table, which would fill a sparse one in.
    coefficients -= spline.decompose(times, np.ones((n, 1)), grid)[2] * means
    trends = modes @ (shrinkage[:, None] * coefficients) * (variances > 0)

    fitted = shrinkage * (2 - shrinkage)  # the share of each mode's square that the trend explains
    noise = ((n - 1) * variances - fitted @ coefficients**2) / max(n - fitted.sum(), 1e-9)
    unexplained = np.divide(noise, variances, out=np.ones_like(noise), where=variances > 0)
    return Trends(np.clip(1 - unexplained, 0, 1), np.ptp(trends, axis=0), grid, means + trends)
