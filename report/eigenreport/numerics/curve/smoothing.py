"""Scatterplot smoothers: local averages of every coordinate against one predictor."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csc_array

from ..matrices import Array, Matrix, is_sparse

Smoother = Callable[[Array, Array, Array], Array]
"""`smoother(pseudotime, points, grid)`: the average point at each pseudotime of the grid.

The shapes are n, n × d and m, and the result is m × d. The grid is evenly spaced and covers the
pseudotimes. On a closed curve its two ends are the same place.
"""

# Penalty weights among which `Spline` looks for the one that gives its degrees of freedom. The
# least keeps it from swinging freely when clumped samples cannot support so many.
_LOG_PENALTIES = np.linspace(-6, 24, 121)


@dataclass(frozen=True)
class Spline:
    """A smoothing spline with `df` degrees of freedom: 2 is a straight line, more can bend more.

    It minimises squared error plus a multiple of the summed squared second differences on the grid
    (Whittaker's discrete form of the cubic smoothing spline). The multiple is set so that the trace
    of the smoother matrix is `df`. One small eigenproblem serves all the coordinates. A closed
    spline is periodic, and with 3 degrees of freedom is nearly a circle.
    """

    df: float
    closed: bool = False

    def __call__(self, pseudotime: Array, points: Array, grid: Array) -> Array:
        modes, shrinkage, coefficients = self.decompose(pseudotime, points, grid)
        return modes @ (shrinkage[:, None] * coefficients)

    def decompose(
        self, pseudotime: Array, values: Matrix, grid: Array
    ) -> tuple[Array, Array, Array]:
        """The fit in the Demmler–Reinsch basis, whose modes are orthonormal over the samples.

        Returns the modes on the grid (m × k), the factor by which smoothing shrinks each (k), and
        the least-squares coefficient of each mode in each column of `values` (k × d).
        """
        # An odd count, because on a loop a constant is followed by pairs of sine and cosine.
        basis, roughness = _smooth_functions(len(grid), 2 * int(self.df) + 9, self.closed)
        binning, gram = _linear_binning(pseudotime, grid, basis)
        sums = (binning.tocsr() @ values).toarray() if is_sparse(values) else binning @ values
        # Scaled to balance the two terms, with a tiny ridge for when all the samples tie.
        penalty = np.diag(gram.trace() * (roughness / roughness.sum() + 1e-12))
        support, rotation = eigh(gram, gram + penalty, check_finite=False)
        seen = support > 1e-9  # with few distinct pseudotimes, some modes vanish at every sample
        modes = basis @ (rotation[:, seen] / np.sqrt(support[seen]))
        # A mode that only the ridge penalises is a straight line, and must not shrink at all.
        shrinkage = _shrinkage(np.maximum(1 / support[seen] - 1 - 1e-9, 0), self.df)
        return modes, shrinkage, modes.T @ sums


@dataclass(frozen=True)
class Lowess:
    """Cleveland's running lines, each fitted with tricube weights to the nearest `span` of points.

    There are no robustness steps; `principal_curve(..., robust=True)` deals with outliers.

    Args:
        span: The share of the points that each line is fitted to, above 0 and at most 1.
        closed: Whether pseudotime goes round a loop; `principal_curve` sets this.

    Example:
        >>> import numpy as np
        >>> time = np.arange(9.0)
        >>> Lowess(span=0.5)(time, 2 * time[:, None], grid=np.array([1.0, 7.0])).round().tolist()
        [[2.0], [14.0]]
    """

    span: float = 2 / 3
    closed: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.span <= 1:
            raise ValueError(f"span must be above 0 and at most 1, not {self.span}")

    def __call__(self, pseudotime: Array, points: Array, grid: Array) -> Array:
        period = grid[-1] - grid[0]
        fitted = []
        for centre in grid:
            offsets = pseudotime - centre
            if self.closed:
                offsets -= period * np.round(offsets / period)
            fitted.append(self._running_line(offsets / period) @ points)
        return np.array(fitted)

    def _running_line(self, offsets: Array) -> Array:
        """The weights that give the local line's height at offset zero."""
        distances = np.abs(offsets)
        last = max(int(self.span * len(offsets)) - 1, 0)
        # A hair wider than the last neighbour, so that some weight is left when all of them tie.
        radius = np.partition(distances, last)[last] + 1e-9
        closeness = np.maximum(1 - (distances / radius) ** 3, 0)
        weights = closeness**3 / (closeness**3).sum()
        mean = weights @ offsets
        variance = weights @ (offsets - mean) ** 2
        return weights * (1 - mean * (offsets - mean) / (variance + 1e-9))


def _linear_binning(pseudotime: Array, grid: Array, basis: Array) -> tuple[csc_array, Array]:
    """Share each sample between the two grid points around it.

    Returns the shares (grid × samples) and the inner products of the basis over the samples.
    """
    n, m = len(pseudotime), len(grid)
    place = (pseudotime - grid[0]) * ((m - 1) / (grid[-1] - grid[0]))
    cell = np.minimum(place.astype(np.int32), m - 2)
    upper = place - cell
    shares, rows = np.empty(2 * n), np.empty(2 * n, dtype=np.int32)
    shares[::2], shares[1::2] = 1 - upper, upper
    rows[::2], rows[1::2] = cell, cell + 1
    binning = csc_array((shares, rows, np.arange(0, 2 * n + 1, 2, dtype=np.int32)), shape=(m, n))

    # A sample adds (1 − u) aaᵀ + u bbᵀ − u(1 − u)(b − a)(b − a)ᵀ, for basis rows a and b around it.
    counts = binning @ np.ones(n)
    overlaps = np.bincount(cell, upper * (1 - upper), minlength=m - 1)
    steps = basis[1:] - basis[:-1]
    return binning, (basis.T * counts) @ basis - (steps.T * overlaps) @ steps


@cache
def _smooth_functions(n_points: int, count: int, closed: bool) -> tuple[Array, Array]:
    """The `count` smoothest orthonormal functions on a grid, and the roughness of each.

    They are eigenvectors of the penalty. The rougher ones would be shrunk to nearly nothing, so
    leaving them out changes little and makes the problem small.
    """
    identity = np.eye(n_points - closed)
    around = np.vstack([identity, identity[:2]]) if closed else identity
    second_differences = np.diff(around, n=2, axis=0)
    roughness, functions = eigh(second_differences.T @ second_differences)
    if closed:  # a circle is to a loop what a line is to an open curve, and should not shrink
        roughness[1:] = (np.sqrt(roughness[1:]) - np.sqrt(roughness[1])) ** 2
    roughness[: 3 if closed else 2] = 0  # as they are, but for rounding
    return around[:n_points] @ functions[:, :count], roughness[:count]


def _shrinkage(roughness: Array, df: float) -> Array:
    """The factors 1 / (1 + penalty × roughness), for the penalty that makes them add up to `df`."""
    traces = (1 / (1 + np.exp(_LOG_PENALTIES)[:, None] * roughness)).sum(axis=1)
    penalty = np.exp(np.interp(-df, -traces, _LOG_PENALTIES))
    return 1 / (1 + penalty * roughness)
