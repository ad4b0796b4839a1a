"""The regression line, what a projection onto it keeps, and the line that keeps most."""

import numpy as np
import pandas as pd

from eigenreport import Result, pca, plots
from eigenreport.numerics.matrices import Array

from .drawing import MOST_SEGMENTS, draw_both_lines, draw_cloud, draw_line, height_for
from .method import project, regression_line, variance_kept


def regress(table: pd.DataFrame) -> Result:
    points = table.to_numpy()
    intercept, slope = regression_line(points)
    figure, axes = plots.canvas(2.5)
    draw_cloud(axes, table, equal=False)
    draw_line(axes, points, np.array([1, slope]), plots.ORANGE, "Regression line")
    plots.legend(axes)
    values = {"intercept": intercept, "slope": slope, "correlation": table.corr().iloc[0, 1]}
    return Result(values, figures={"regression": figure})


def project_on_regression_line(cloud: pd.DataFrame) -> Result:
    points = cloud.to_numpy()
    direction = np.array([1, regression_line(points)[1]])
    coordinates, places = project(points, points.mean(axis=0), direction)

    projection, axes = plots.canvas(height_for(points))
    draw_cloud(axes, cloud, label="Points", size=3.2 if len(points) <= MOST_SEGMENTS else None)
    if len(points) <= MOST_SEGMENTS:
        plots.segments(axes, points, places, plots.INK)
    plots.dots(axes, places, plots.ORANGE, "D", size=2.4, label="Their projections")
    plots.legend(axes)

    coordinate, axes = plots.canvas(1.45)
    axes.hist(coordinates, bins=20, color=plots.BLUE, histtype="stepfilled", alpha=0.3)
    plots.dots(
        axes,
        np.column_stack([coordinates, 0 * coordinates]),
        plots.ORANGE,
        "D",
        size=3,
        clip_on=False,
    )
    axes.set(xlabel="Coordinate along the line", ylabel="Points")
    axes.locator_params("y", nbins=3, integer=True)

    angle = np.arctan2(direction[1], direction[0])
    values = {
        "regression_angle": np.degrees(angle),
        "regression_keeps": variance_kept(points, np.array([angle]))[0],
    }
    return Result(values, figures={"projection": projection, "coordinate": coordinate})


def principal_axis(cloud: pd.DataFrame, units: Array) -> Result:
    points, fit = cloud.to_numpy(), pca(cloud)
    direction = fit.components.iloc[0].to_numpy()
    angle = (np.degrees(np.arctan2(direction[1], direction[0])) + 90) % 180 - 90
    across, up = direction * units

    axis, axes = plots.canvas(height_for(points))
    draw_cloud(axes, cloud)
    draw_both_lines(axes, points)
    plots.legend(axes)

    angles, axes = plots.canvas(2.1)
    degrees = np.linspace(-90, 90, 91)
    axes.plot(degrees, 100 * variance_kept(points, np.radians(degrees)))
    best = [[angle, 100 * fit.explained_variance_ratio[0]]]
    plots.dots(axes, best, plots.GREEN)
    axes.set(xlabel="Angle of the line (degrees)", ylabel="Variance kept (%)")
    axes.set(xticks=range(-90, 91, 45), yticks=(0, 50, 100), ylim=(0, 115))
    plots.label_points(axes, best, ["Principal axis"])

    values = {
        "axis_angle": angle,
        "axis_slope": up / across if abs(direction[0]) > 1e-9 else None,
        "explained_variance": fit.explained_variance,
        "explained_variance_ratio": fit.explained_variance_ratio,
    }
    tables = {"scores": fit.scores[["PC1"]].rename_axis("sample"), "loadings": fit.components.T}
    return Result(values, tables, {"axis": axis, "angles": angles})
