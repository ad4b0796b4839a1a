"""Choosing the start and the smoothness of a principal curve from the points alone.

Distance to the points cannot judge a curve, because a longer one is always nearer. We ask instead
how briefly it describes them: each point costs the log of the curve's length, to say where along it
the point lies, plus the entropy of the noise, to say how far off it. A curve that doubles its length
to halve its distances gains nothing, and pays for its extra degrees of freedom.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from . import polyline, sketch, starts
from .hastie_stuetzle import Method, Step, alternate, outlier_limit
from .polyline import Array

DEGREES_OF_FREEDOM = (2.0, 3.5, 5.0, 8.0, 12.0, 18.0, 27.0, 40.0)
_CLUSTER_COUNTS = (6, 12, 24, 48, 80)
_MOST_POINTS = 1000
_FINEST_NOISE = 1e-3  # of the points' radius: no curve earns more by fitting closer than this


@dataclass(frozen=True)
class Candidate:
    """A curve tried on the points."""

    cost: float
    df: float
    step: Step


def choose(
    points: Array, start: Array | None, dfs: Sequence[float], method_for: Callable[[float], Method]
) -> tuple[Array, float]:
    """The best curve to start from and the best of `dfs`. With no `start`, several are tried."""
    sample = points[sketch.thinned(points, _MOST_POINTS)]
    axes = sketch.leading_axes(sample)
    scores = sample @ axes

    def attempt(vertices: Array, df: float, iterations: int) -> Candidate:
        step = alternate(scores, vertices, method_for(df), iterations).last
        return Candidate(description_length(scores, step, df), df, step)

    closed = method_for(dfs[0]).closed
    seeds = _starting_curves(scores, closed) if start is None else [start @ axes]
    dfs = [df for df in dfs if df <= len(scores) / 3] or dfs[:1]
    tried = [attempt(seed, df, 2) for seed in seeds for df in dfs]
    tried.sort(key=lambda candidate: candidate.cost)
    best = min((attempt(c.step.vertices, c.df, 8) for c in tried[:4]), key=lambda c: c.cost)
    return method_for(best.df).smooth(sample, best.step), best.df


def description_length(points: Array, step: Step, df: float) -> float:
    """Minus the log-likelihood per point of "uniform along the curve, Gaussian across it"."""
    n, d = points.shape
    residuals = points - polyline.points_at(step.vertices, step.pseudotime)
    limit = outlier_limit(step.squared_distances)
    residuals *= np.sqrt(limit / np.maximum(step.squared_distances, limit))[:, None]
    tangents = polyline.tangents_at(step.vertices, step.pseudotime)
    length = np.ptp(step.pseudotime[step.squared_distances <= limit])
    if polyline.is_closed(step.vertices):
        length = polyline.arc_lengths(step.vertices)[-1]
    return (
        np.log(length + _FINEST_NOISE) + noise_entropy(residuals, tangents) + complexity(n, d, df)
    )


def complexity(n: int, d: int, df: float) -> float:
    """The price per point of `df` parameters in each direction across the curve."""
    return (d - 1) * df * 0.5 * np.log(n) / max(n - df - d, 1)


def noise_entropy(residuals: Array, tangents: Array) -> float:
    """The entropy across the curve of Gaussian noise with one covariance everywhere.

    The covariance is free, or a curve could earn credit by filling the noisiest direction.
    Projection hides the noise along the curve, so that part is filled in, as in the EM algorithm.
    """
    n, d = residuals.shape
    seen = residuals.T @ residuals / n + _FINEST_NOISE**2 * np.eye(d)
    hidden = np.full(n, seen.trace() / max(d - 1, 1))
    for _ in range(3):
        covariance = seen + (tangents.T * hidden) @ tangents / n
        precision = np.einsum("ij,ij->i", tangents @ np.linalg.inv(covariance), tangents)
        hidden = 1 / np.maximum(precision, 1 / covariance.trace())
    log_volume = np.linalg.slogdet(covariance).logabsdet - np.log(hidden).mean()
    return 0.5 * (log_volume + (d - 1) * np.log(2 * np.pi * np.e))


def _starting_curves(points: Array, closed: bool) -> list[Array]:
    """The classical start, and shortest paths through cluster centres from coarse to fine."""
    core = sketch.without_strays(points)
    classical = starts.principal_ellipse if closed else starts.principal_line
    centres = [sketch.cluster_centres(core, k) for k in _CLUSTER_COUNTS if k <= len(core) / 2]
    paths = [starts.shortest_path(stops, closed) for stops in centres if len(stops) > 2]
    return [classical(core), *paths]
