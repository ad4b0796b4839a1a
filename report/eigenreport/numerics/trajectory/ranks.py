"""The order that a curve puts the samples in: which way it runs, and how sure it is."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..curve import PrincipalCurve, polyline
from ..curve.hastie_stuetzle import outlier_limit
from ..curve.threads import one_thread
from ..matrices import Array

# A new draw falls below the second lowest of 39 with chance 2/40, so that is the 5% point.
_REPLICATES, _TAIL = 39, 2
_LARGEST_RESAMPLE = 5000  # beyond this the curve is far surer than any one sample's place on it


def orient(
    curve: PrincipalCurve, *, time: ArrayLike | None = None, start: int | None = None
) -> PrincipalCurve:
    """The same curve, run so that `time` rises along it or so that sample `start` comes early.

    With neither, or a `time` that never changes, the direction is kept.

    Args:
        curve: A fitted curve.
        time: One number a sample, and NaN where it is unknown.
        start: A row number. It wins if both are given.

    Example:
        >>> from eigenreport import principal_curve
        >>> curve = principal_curve([[0, 0], [3, 4], [6, 8], [9, 12]])
        >>> orient(curve, start=3).pseudotime.round().tolist()
        [15.0, 10.0, 5.0, 0.0]
    """
    n = len(curve.pseudotime)
    if start is not None:
        if not 0 <= start < n:
            raise ValueError(f"start must be a row number from 0 to {n - 1}, not {start}")
        backwards = ranks_of(curve.pseudotime)[start] > (n + 1) / 2
    elif time is not None:
        times = np.asarray(time, dtype=np.float64)
        if times.shape != (n,):
            raise ValueError(f"time must have one value for each of the {n} samples")
        known = ~np.isnan(times)
        middle = (known.sum() + 1) / 2
        backwards = (ranks_of(times[known]) - middle) @ ranks_of(curve.pseudotime[known]) < 0
    else:
        return curve
    return curve.reversed() if backwards else curve


def rank_intervals(points: ArrayLike, curve: PrincipalCurve, *, seed: int = 0) -> NDArray[np.intp]:
    """A 90% interval for each sample's rank along the curve: n rows of lowest and highest, 1 to n.

    Each replicate smooths a bootstrap sample into a new curve and projects all the points onto it.
    It then moves each along the curve by noise as large as the scatter across it, since projection
    cannot tell that noise from progress. The curve's general course is taken for granted.

    Args:
        points: The points that the curve was fitted to.
        curve: That curve.
        seed: Of the resampling.

    Example:
        >>> from eigenreport import principal_curve
        >>> points = [[x, 2 * x] for x in range(20)]
        >>> rank_intervals(points, orient(principal_curve(points), start=0))[9].tolist()
        [10, 10]
    """
    rng = np.random.default_rng(seed)
    unit, vertices, radius = curve.standardised(points)
    n, d = unit.shape
    squares = curve.squared_distances / radius**2
    noise = np.sqrt(np.minimum(squares, outlier_limit(squares)).mean() / (d - 1))
    ranks = np.empty((n, _REPLICATES), dtype=np.int32)
    with one_thread():
        for replicate in ranks.T:
            resample = unit[rng.integers(n, size=min(n, _LARGEST_RESAMPLE))]
            refitted = curve.method.smooth(resample, curve.method.project(resample, vertices))
            pseudotime, _ = polyline.project(unit, refitted)
            replicate[rng.normal(pseudotime, noise).argsort()] = np.arange(1, n + 1)
    ranks.sort(axis=1)
    fitted = ranks_of(curve.pseudotime)
    lowest = np.minimum(ranks[:, _TAIL - 1], np.floor(fitted))
    highest = np.maximum(ranks[:, -_TAIL], np.ceil(fitted))
    return np.column_stack([lowest, highest]).astype(np.intp)


def ranks_of(values: Array) -> Array:
    """Ranks from 1, with ties sharing their mean."""
    _, group, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[group]


def spearman(first: ArrayLike, second: ArrayLike) -> float:
    """The correlation of the ranks, where both are known; 0 if either never changes."""
    pairs = np.array([first, second], dtype=np.float64)
    known = pairs[:, ~np.isnan(pairs).any(axis=0)]
    a, b = (ranks_of(values) - (len(values) + 1) / 2 for values in known)
    return float(a @ b / (np.sqrt((a @ a) * (b @ b)) or 1))
