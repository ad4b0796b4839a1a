"""An open curve: the one that a free search finds if that can be trusted, or else a stiff one."""

import numpy as np

from ..curve import PrincipalCurve, principal_curve, reduction
from ..curve.selection import CLASSICAL_DF
from ..curve.smoothing import Spline
from ..matrices import Array
from .cloud import Cloud
from .ranks import ranks_of, spearman
from .seriation import first_order, order_from
from .verdict import judge

_MOST_TO_SERIATE = 600
_CLEARLY_NEARER = 0.75  # as a ratio of sums of squares
_MUCH_FURTHER_OUT = 0.2  # as a share of the samples
_LITTLE_NOISE, _MUCH_NOISE = 0.25, 0.4  # as the share of the variance that a curve leaves
_FREER_DF, _STIFFER_DF = 8, 3.5
_SAMPLES_PER_DF = 8
_NEARLY_STRAIGHT = 0.85  # a rank correlation with the first axis
_TRIALS, _REPEATED = 4, 0.98


def is_repeatable(points: Array, searched: PrincipalCurve) -> bool:
    """Whether the free search finds the same order again without a tenth of the points.

    On a clean shape it does, however coiled. In noise it threads other points each time.
    """
    rows = reduction.thinned(points - points.mean(axis=0))
    sample, order = points[rows], searched.pseudotime[rows]
    misses = 0
    for trial in range(_TRIALS):
        part = np.delete(sample, np.s_[2 * trial :: 10], axis=0)
        if len(np.unique(part, axis=0)) < 3:
            return False
        misses += abs(spearman(principal_curve(part).project(sample).pseudotime, order)) < _REPEATED
        if misses > 1:
            return False
    return True


def stiff_curve(cloud: Cloud, df: float | None) -> PrincipalCurve:
    """A curve that cannot thread the noise, so that its start decides its course.

    The start is an order of the samples' profiles, unless another leads clearly nearer to them.
    """
    unit, _, _ = reduction.standardised(cloud.points)
    rows = reduction.thinned(unit, _MOST_TO_SERIATE)
    orders = [*map(first_order, [*cloud.profiles(rows), unit[rows]]), unit[rows, 0]]
    sample = cloud.points[rows]
    trials = [curve_along(sample, order, df) for order in orders]
    misses = np.array([trial.sum_squares for trial in trials])
    misses[: max(len(orders) - 2, 1)] *= _CLEARLY_NEARER
    best = int(misses.argmin())
    df = df or _suitable_df(sample, trials[best])
    return _settled(cloud.points, _trend(sample, orders[best], df), df)


def _suitable_df(points: Array, trial: PrincipalCurve) -> float:
    """More freedom where there is little noise to thread, and less where a line nearly serves."""
    noise = trial.squared_distances.mean() / points.var(axis=0).sum()
    is_bent = judge(points, trial).shape == "curve"
    if is_bent and noise < _LITTLE_NOISE and len(points) >= _SAMPLES_PER_DF * _FREER_DF:
        return _FREER_DF
    is_straight = abs(spearman(trial.pseudotime, points[:, 0])) > _NEARLY_STRAIGHT
    if is_straight and (noise > _MUCH_NOISE or not is_bent):
        return min(trial.df, _STIFFER_DF)
    return trial.df


def remoteness(cloud: Cloud, start: int) -> Array:
    """How far the samples are from that one, in ranks; NaN for all but a few hundred.

    Profiles measure it, unless plain distances put the start much nearer an end, as they do where
    all the features rise together.
    """
    unit, _, _ = reduction.standardised(cloud.points)
    some = reduction.thinned(unit, _MOST_TO_SERIATE)
    rows = np.append(start, some[some != start])
    views = [*cloud.profiles(rows)[:1], unit[rows]]
    outwardness = np.array([abs(first_order(view)[0] / len(rows) - 0.5) for view in views])
    outwardness[0] += _MUCH_FURTHER_OUT
    distances = np.full(len(unit), np.nan)
    distances[rows] = order_from(views[outwardness.argmax()], 0)
    return distances


def curve_along(points: Array, order: Array, df: float | None) -> PrincipalCurve:
    """The curve that starts as the points' smooth trend in that order."""
    df = df or float(np.clip(len(points) / 2, 2, CLASSICAL_DF))
    return _settled(points, _trend(points, order, df), df)


def _trend(points: Array, order: Array, df: float) -> Array:
    return Spline(df)(ranks_of(order), points, np.linspace(1, len(points), 50))


def _settled(points: Array, start: Array, df: float) -> PrincipalCurve:
    # Further rounds gain a hair's breadth each, and spend it on drifting into the noise.
    return principal_curve(points, df, start, robust=True, tolerance=0.01)
