"""The regression line, projection onto a line, and PCA step by step."""

import numpy as np

from eigenreport.numerics.matrices import Array


def regression_line(points: Array) -> tuple[float, float]:
    """The intercept and slope that make the squared vertical distances least."""
    x, y = (points - points.mean(axis=0)).T
    slope = (x @ y) / (x @ x)
    return points[:, 1].mean() - slope * points[:, 0].mean(), slope


def project(points: Array, origin: Array, direction: Array) -> tuple[Array, Array]:
    """Each point's coordinate along a line, and the place on the line that it stands for."""
    unit = direction / np.linalg.norm(direction)
    coordinates = (points - origin) @ unit
    return coordinates, origin + np.outer(coordinates, unit)


def variance_kept(points: Array, angles: Array) -> Array:
    """The share of the total variance that survives projection on each direction."""
    covariance = np.cov(points, rowvar=False)
    units = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.sum(units @ covariance * units, axis=1) / np.trace(covariance)


def six_steps(X: Array, k: int, scale: bool = False) -> tuple[Array, Array]:
    """Principal component analysis, as it is usually taught."""
    Z = (X - X.mean(axis=0)) / (X.std(axis=0, ddof=1) if scale else 1)  # 1. standardise
    covariance = Z.T @ Z / (len(Z) - 1)  # 2. covariance
    variances, directions = np.linalg.eigh(covariance)  # 3. eigendecomposition
    largest = np.argsort(variances)[::-1][:k]  # 4. select
    scores = Z @ directions[:, largest]  # 5. project
    return scores, variances[largest]  # 6. for the reader to interpret
