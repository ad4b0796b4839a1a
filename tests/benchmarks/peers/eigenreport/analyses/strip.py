import numpy as np
import pandas as pd

from eigenreport import Result, plots


def points_figure(points):
    figure, axes = plots.canvas(3.8)
    plots.dots(axes, points)
    axes.set(xlabel="x", ylabel="y")
    return figure, axes


def run(context, options):
    rng = np.random.default_rng(1)
    x = rng.uniform(size=100)
    points = np.column_stack([x, 0.4 * x + 0.8 + 0.1 * rng.uniform(size=100)])
    slope, intercept = np.polyfit(*points.T, 1)
    direction = np.array([1, slope]) / np.hypot(1, slope)
    along = (points - [0, intercept]) @ direction

    bare, _ = points_figure(points)
    fit, axes = points_figure(points)
    axes.axline((0, intercept), slope=slope, color=plots.ORANGE)
    projected, axes = points_figure(points)
    plots.dots(axes, np.outer(along, direction) + np.array([0, intercept]), plots.ORANGE)
    axes.set_aspect("equal")
    histogram, axes = plots.canvas(3.8)
    axes.hist(along, bins=20)

    table = pd.DataFrame({"term": ["intercept", "slope"], "estimate": [intercept, slope]})
    figures = {"points": bare, "fit": fit, "proj": projected, "hist": histogram}
    return Result({"slope": slope}, {"coef": table}, figures)
