"""What the book's chapter on trajectories adds to the report."""

import numpy as np
from matplotlib.figure import Figure

from eigenreport import Result, plots, principal_curve
from eigenreport.decomposition import Decomposition
from eigenreport.numerics.curve import polyline, principal_tree
from eigenreport.numerics.curve.smoothing import Spline
from eigenreport.numerics.matrices import Array

from .sessions import session


def lesson(parts: Decomposition) -> Result:
    """The method in a few lines, what comes of squaring twice, and a fork."""
    squared = parts.fit.explained_variance**2
    values = {
        "squared": {"values": squared[:3], "share": squared[0] / squared.sum()},
        "leaves_signal_out": parts.signal.count > parts.kept,
        "session": session(
            globals() | {"points": parts.fit.scores[:, :2]},
            "curve, t = alternate(points, rounds=10)",
            "t[:4]",
        ),
    }
    return Result(values, figures={"fork": fork()})


def alternate(points: Array, rounds: int) -> tuple[Array, Array]:
    t = points[:, 0]  # the positions on the first principal axis
    for _ in range(rounds):
        curve = smooth(points, t)
        t = project(points, curve)
    return curve, t


def smooth(points: Array, t: Array) -> Array:
    return Spline(df=5)(t, points, np.linspace(t.min(), t.max(), 32))


def project(points: Array, curve: Array) -> Array:
    return polyline.project(points, curve)[0]


def fork() -> Figure:
    """Made-up cells that take one of two fates, with one curve and with a tree."""
    random = np.random.default_rng(0)
    ends = np.array([(-1, 0), (0.7, 0.7), (0.7, -0.7)])[np.arange(150) % 3]
    points = random.uniform(size=(150, 1)) * ends + random.normal(0, 0.06, ends.shape)
    curve, tree = principal_curve(points, df=5, start="pca"), principal_tree(points, tips=3)
    paths = {"One curve": [curve.vertices], "A tree": [arm.vertices for arm in tree.arms]}
    figure, panels = plots.canvas(2.0, 2)
    for axes, (title, pieces) in zip(panels, paths.items(), strict=True):
        plots.dots(axes, points, size=3)
        for piece in pieces:
            axes.plot(*piece.T, color=plots.ORANGE)
        axes.set(title=title, xticks=[], yticks=[], aspect="equal")
    return figure
