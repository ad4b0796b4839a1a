"""How briefly a curve describes a cloud of points, in nats per point.

Distance to the points cannot judge a curve, because a longer one is always nearer. Here a point
costs the log of the curve's length, to say where along it the point lies, plus the entropy of the
noise, to say how far off it. A curve that doubles its length to halve its distances gains nothing.
This is minus the log-likelihood of "uniform along the curve, Gaussian across it".

The points are taken to be centred, with a spread of about 1.
"""

import numpy as np

from ..matrices import Array
from . import polyline
from .hastie_stuetzle import Step, outlier_limit
from .vectors import squared_norms

_FINEST = 1e-3  # nothing earns more by fitting closer than this


def curve_cost(points: Array, step: Step, df: float) -> float:
    """The cost of the points given a curve with `df` degrees of freedom, and of that curve."""
    inliers = step.squared_distances <= outlier_limit(step.squared_distances)
    length = np.ptp(step.pseudotime[inliers])
    residuals = points - polyline.points_at(step.vertices, step.pseudotime)
    tangents = polyline.tangents_at(step.vertices, step.pseudotime)
    return tube_cost(length, residuals, tangents, df)


def blob_cost(points: Array) -> float:
    """The cost of the points as one Gaussian, charged for parameters as a straight line is."""
    n, d = points.shape
    log_volume = np.linalg.slogdet(_covariance(points - points.mean(axis=0))).logabsdet
    return _gaussian_entropy(log_volume, d) + _parameter_cost(n, d, df=2)


def tube_cost(length: float, residuals: Array, tangents: Array, df: float) -> float:
    """The cost of points scattered about a path, given the path's direction beside each.

    The noise may have any covariance, or a curve could earn credit by filling the noisiest
    direction. Projection hides the noise along the path, so that part is filled in, as in EM.
    """
    n, d = residuals.shape
    squares = squared_norms(residuals)
    limit = outlier_limit(squares)
    seen = _covariance(residuals * np.sqrt(limit / np.maximum(squares, limit))[:, None])
    hidden = np.full(n, seen.trace() / (d - 1))
    for _ in range(3):
        covariance = seen + (tangents.T * hidden) @ tangents / n
        precision = np.einsum("ij,ij->i", tangents @ np.linalg.inv(covariance), tangents)
        hidden = 1 / np.maximum(precision, 1 / covariance.trace())
    log_volume = np.linalg.slogdet(covariance).logabsdet - np.log(hidden).mean()
    noise = _gaussian_entropy(log_volume, d - 1)
    return float(np.log(length + _FINEST)) + noise + _parameter_cost(n, d, df)


def width(residuals: Array) -> float:
    """The standard deviation of the noise in its widest direction."""
    return float(np.sqrt(np.linalg.eigvalsh(_covariance(residuals))[-1]))


def looks_gaussian(values: Array) -> bool:
    """Whether no coarse histogram, down to a flat one, describes the values clearly better."""
    n, span = len(values), np.ptp(values) + _FINEST
    gaussian = _gaussian_entropy(np.log(values.var() + _FINEST**2), 1)
    for bins in (1, 2, 4, 8):
        counts = np.bincount(((values - values.min()) * (bins / span)).astype(np.intp))
        shares = counts[counts > 0] / n
        histogram = np.log(span / bins) - shares @ np.log(shares)
        if histogram + (4 + bins) / n + 0.02 < gaussian:
            return False
    return True


def _parameter_cost(n: int, d: int, df: float) -> float:
    """Akaike's price in each direction across the curve, and Schwarz's for sliding along it."""
    return float(df * (d - 1 + np.log(n) / 2) / max(n - df - d, 1))


def _covariance(deviations: Array) -> Array:
    n, d = deviations.shape
    return deviations.T @ deviations / n + _FINEST**2 * np.eye(d)


def _gaussian_entropy(log_determinant: float, d: int) -> float:
    return float(log_determinant + d * np.log(2 * np.pi * np.e)) / 2
