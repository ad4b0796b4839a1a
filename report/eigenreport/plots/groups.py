"""Score plots that show a design: two factors at once, pairs, and the groups' uncertainty."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ..numerics.matrices import Array
from .labels import shorten
from .marking import Marking
from .scatter import dots, mark, point_size, segments
from .style import MUTED, legend_label

CONFIDENCE = 0.95


def mark_twice(
    axes: Axes, points: Array, colours: Marking | None = None, shapes: Marking | None = None
) -> None:
    """Colours for one column and shapes for another, each with its entries for a legend."""
    if colours is None or shapes is None:
        mark(axes, points, colours)
        return
    size, nothing = point_size(len(points)), np.empty((0, 2))
    for colour, shape in np.unique([colours.codes, shapes.codes], axis=1).T:
        members = points[(colours.codes == colour) & (shapes.codes == shape)]
        dots(axes, members, colours.groups[colour].colour, shapes.groups[shape].shape, size=size)
    for group in colours.groups:
        dots(axes, nothing, group.colour, "s", size=7, label=legend_label(shorten(group.name)))
    for group in shapes.groups:
        dots(axes, nothing, MUTED, group.shape, size=5, label=legend_label(shorten(group.name)))


def join_pairs(axes: Axes, points: Array, pairs: NDArray[np.intp], order: NDArray[np.intp]) -> None:
    """A line through the samples of each pair or block, in the given order. -1 is in none."""
    rows = np.lexsort([order, pairs])
    joined = (np.diff(pairs[rows]) == 0) & (pairs[rows][1:] >= 0)
    segments(axes, points[rows[:-1][joined]], points[rows[1:][joined]], MUTED, 0.5)


def mean_ellipse(points: Array) -> Array:
    """The outline of Hotelling's 95% confidence region for the mean of points in a plane."""
    n, turns = len(points), np.linspace(0, 2 * np.pi, 60)
    variances, directions = np.linalg.eigh(np.cov(points.T) / n)
    t_squared = (n - 1) * ((1 - CONFIDENCE) ** (-2 / (n - 2)) - 1)
    circle = np.column_stack([np.cos(turns), np.sin(turns)])
    return points.mean(axis=0) + circle * np.sqrt(t_squared * variances.clip(0)) @ directions.T
