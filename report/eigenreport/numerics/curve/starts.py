"""Curves to start the iteration from. The points are taken to be centred."""

import numpy as np

from ..matrices import Array
from .vectors import principal_axes


def principal_line(points: Array) -> Array:
    """The stretch of the first principal axis that the points cover."""
    axis = principal_axes(points, 1)[:, 0]
    scores = points @ axis
    return np.outer([scores.min(), scores.max()], axis)


def principal_ellipse(points: Array) -> Array:
    """The ellipse in the plane of the first two principal axes that has the points' variances."""
    axes = principal_axes(points, 2)
    scores = points @ axes
    # Begun on the side where the points reach furthest, which no rotation of them changes.
    radii = np.sqrt(2) * scores.std(axis=0) * np.where((scores**3).sum(axis=0) < 0, -1, 1)
    angles = 2 * np.pi * (np.arange(65) % 64) / 64
    return (np.column_stack([np.cos(angles), np.sin(angles)]) * radii) @ axes.T
