"""Two measurements reduced to one, by projecting the points onto a line."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import NDArray

from eigenreport import Context, ReportError, Result, pca, plots
from eigenreport.errors import counted, suggestion
from eigenreport.options import FileOptions, option
from eigenreport.readers import read_columns

Array = NDArray[np.float64]

UNLIKE_SPREADS = 10  # a ratio of standard deviations at which the units cannot be the same
MOST_SEGMENTS = 300


@dataclass(frozen=True, kw_only=True)
class Options(FileOptions):
    x: str | None = option("the horizontal column (default: the first)", None, "COLUMN")
    y: str | None = option("the vertical column (default: the next)", None, "COLUMN")
    scale: bool | None = option("standardise both columns (default: by their spread)", None)
    lesson: bool = False  # also compute what the book's lesson shows


def run(context: Context, options: Options) -> Result:
    table, counts = two_columns(context, options)
    spread = table.std()
    unlike = spread.max() > UNLIKE_SPREADS * spread.min()
    scaled = bool(unlike if options.scale is None else options.scale)
    if scaled:
        context.note("Both columns were standardised before they were projected.")
    cloud = ((table - table.mean()) / spread).add_suffix(", standardised") if scaled else table

    result = Result(counts | {"x": table.columns[0], "y": table.columns[1], "scaled": scaled})
    result |= regress(table) | project_on_regression_line(cloud)
    result |= principal_axis(cloud, units=spread.to_numpy() if scaled else np.ones(2))
    return result | lesson(table) if options.lesson else result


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
        "eigenvalues": six_steps(points, 2)[1],
        "singular_values": singular_values,
        "variances_by_svd": singular_values**2 / (len(points) - 1),
    }
    return Result(values, figures={"points": bare, "parting": parting})


def two_columns(context: Context, options: Options) -> tuple[pd.DataFrame, dict[str, int]]:
    """The chosen columns, without the rows that lack either."""
    data, file = read_columns(options), options.data.name
    table = pd.DataFrame(data.values, data.samples, data.features)
    for name in (options.x, options.y):
        if name is not None and name not in table:
            raise ReportError(f"{file}: no column of numbers '{name}'. {suggestion(name, table)}")
    others = iter(name for name in table if name not in (options.x, options.y))
    x, y = options.x or next(others, None), options.y or next(others, None)
    if x is None or y is None or x == y:
        raise ReportError(f"{file}: a line needs two different columns of numbers.")
    pair = table[[x, y]].dropna()
    if len(pair) < 3 or pair.nunique().min() < 2:
        raise ReportError(f"{file}: '{x}' and '{y}' must both vary, over at least 3 complete rows.")

    context.note(*data.notes)
    if table.shape[1] > 2 and not (options.x and options.y):
        context.note(f"Of {table.shape[1]} columns, {x} and {y} are used; --x and --y choose.")
    if gaps := len(table) - len(pair):
        context.note(f"Left out {counted(gaps, 'row')} with a gap in {x} or {y}.")
    read = {"n_samples_read": len(table), "n_features_read": table.shape[1]}
    return pair, read | {"n_samples": len(pair), "n_features": 2}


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
