"""What only the book's chapter on lines shows."""

import numpy as np
import pandas as pd
from line_sections import method
from line_sections.drawing import MOST_SEGMENTS, draw_both_lines, draw_cloud
from line_sections.method import project, regression_line, six_steps, variance_kept

from eigenreport import Result, pca, plots
from eigenreport.numerics.matrices import Array

from .sessions import session


def lesson(table: pd.DataFrame) -> Result:
    """The bare points, a noisier cloud on which the two lines part, and PCA done both ways."""
    points = table.to_numpy()
    bare, axes = plots.canvas(2.3)
    draw_cloud(axes, table, equal=False)

    noise = points[:, 0].std() * np.random.default_rng(1).normal(0, 0.7, len(points))
    cloud = table + np.outer(noise, [0, 1])
    noisy, centre = cloud.to_numpy(), cloud.mean().to_numpy()
    slope, axis = regression_line(noisy)[1], pca(noisy).components[0]
    above = np.column_stack([noisy[:, 0], centre[1] + slope * (noisy[:, 0] - centre[0])])
    feet = {"Vertical distances": above, "Perpendicular distances": project(noisy, centre, axis)[1]}
    parting, panels = plots.canvas(2.9, 2)
    for axes, (title, ends) in zip(panels, feet.items(), strict=True):
        draw_cloud(axes, cloud, size=3.5)
        plots.segments(axes, noisy, ends)
        draw_both_lines(axes, noisy)
        axes.set_title(title)
    plots.legend(panels[0])

    singular_values = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    values = {
        "noisy": {"slope": slope, "axis_slope": axis[1] / axis[0]},
        "sessions": sessions(points),
        "eigenvalues": six_steps(points, 2)[1],
        "singular_values": singular_values,
        "variances_by_svd": singular_values**2 / (len(points) - 1),
    }
    return Result(values, figures={"points": bare, "parting": parting})


def turning_line(cloud: pd.DataFrame) -> Result:
    """For the figure in which the reader turns the line: what each angle keeps."""
    points, degrees = cloud.to_numpy(), np.arange(-90, 91)
    shares = variance_kept(points, np.radians(degrees))
    drawn = points[:: -(-len(points) // MOST_SEGMENTS)]
    widget = {
        "kind": "turn",
        "holds": f"the two values of {len(drawn):,} points",
        "axes": [plots.shorten(name) for name in cloud.columns],
        "points": drawn,
        "mean": points.mean(axis=0),
        "steps": [
            {"degrees": angle, "share": round(share, 4)}
            for angle, share in zip(degrees, shares, strict=True)
        ],
    }
    return Result(widgets={"angles": widget})


def sessions(points: Array) -> dict[str, str]:
    names = vars(method) | {"points": points}
    return {
        "regression": session(names, "points[:2]", "np.array(regression_line(points))"),
        "projection": session(
            names,
            "a, b = regression_line(points)",
            "t, places = project(points, points.mean(axis=0), np.array([1, b]))",
            "t[:2]",
            "places[:2]",
        ),
        "angles": session(names, "variance_kept(points, np.radians([0, 20, 45, 90]))"),
        "steps": session(names, "scores, variances = six_steps(points, k=2)", "variances"),
    }
