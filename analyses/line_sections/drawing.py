"""A cloud of points, and the lines through it."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from eigenreport import pca, plots
from eigenreport.numerics.matrices import Array

from .method import project, regression_line

MOST_SEGMENTS = 300


def height_for(points: Array) -> float:
    """Inches that suit the cloud's proportions on equal scales."""
    width, height = np.ptp(points, axis=0)
    return float(np.clip(0.65 + 5 * height / width, 2, 3.6))


def draw_cloud(axes: Axes, cloud: pd.DataFrame, equal: bool = True, **look: object) -> None:
    plots.dots(axes, cloud, plots.BLUE, "o", **look)
    axes.set(xlabel=plots.shorten(cloud.columns[0], 60), ylabel=plots.shorten(cloud.columns[1], 36))
    if equal:
        axes.set_aspect("equal", adjustable="datalim")


def draw_line(
    axes: Axes, points: Array, direction: Array, colour: str, label: str, style: str = "-"
) -> None:
    coordinates, places = project(points, points.mean(axis=0), direction)
    ends = places[[coordinates.argmin(), coordinates.argmax()]]
    axes.plot(*ends.T, style, color=colour, label=label)


def draw_both_lines(axes: Axes, points: Array) -> None:
    slope = regression_line(points)[1]
    draw_line(axes, points, pca(points).components[0], plots.GREEN, "Principal axis")
    draw_line(axes, points, np.array([1, slope]), plots.ORANGE, "Regression line", "--")
