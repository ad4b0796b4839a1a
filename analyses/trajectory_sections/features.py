"""The features that change along the path."""

from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from eigenreport import Finding, Result, plots
from eigenreport.numerics.curve import PrincipalTree
from eigenreport.numerics.matrices import Array, Matrix
from eigenreport.numerics.trajectory import Trends, feature_trends

from .branches import lineage
from .conclusions import has_path
from .pictures import MOST_SEGMENTS
from .study import Study

FEATURES_DRAWN = 6
FEATURES_MAPPED = 30
NEAR_A_SAMPLE = 2  # steps of the trends' grid, which has a hundred
ONE_WAY = 0.8  # a trend whose net change is this share of its range does not turn back
LOW_TO_HIGH = LinearSegmentedColormap.from_list("trend", [plots.BLUE, "#f4f4f2", plots.ORANGE])


def changing_features(study: Study) -> Result:
    """Rank the features by the share of their variance that a smooth trend explains."""
    features, curve = study.parts.data.features, study.found.curve
    courses = trends_of(study)
    tables = {tip: summary(trends, features) for tip, trends in courses.items()}
    table = pd.concat(tables, names=["Towards", "Name"]).reset_index("Towards")
    table = table.sort_values("Effect", ascending=False, kind="stable")
    table = table[~table.index.duplicated()]

    tip = table.Towards.iloc[0]
    leading = table[table.Towards == tip].head(FEATURES_DRAWN)
    net_share = leading["Net change"] / leading.Range
    best = {"name": table.index[0], "effect": table.Effect.iloc[0]}
    values = {
        "rising": leading.index[net_share > ONE_WAY],
        "falling": leading.index[net_share < -ONE_WAY],
        "transient": leading.index[~(net_share.abs() > ONE_WAY)],
        "by_peak": leading.sort_values("Peak", kind="stable").index,
        "best": best,
        "n_over_half": np.sum(table.Effect > 0.5),
    }
    figures = {
        "trends": lines(study, courses[tip], leading.index),
        "heat-map": heat_map(courses, features, table.head(FEATURES_MAPPED)),
    }
    is_tree = isinstance(study.found.path, PrincipalTree)
    unwanted = ["Towards"] * (not is_tree) + ["Net change"] * curve.closed
    has_leader = has_path(study.found) and not is_tree
    findings = [Finding("trajectory.leader", "clear", best, "trends")] if has_leader else []
    return Result(
        {"trends": values}, {"trends": table.drop(columns=unwanted)}, figures, {}, findings
    )


def trends_of(study: Study) -> dict[str, Trends]:
    """One set of trends for a curve; for a tree, one from the root to each tip, by its name."""
    path, values = study.found.path, study.values
    pseudotime = path.pseudotime[study.rows]
    if not isinstance(path, PrincipalTree):
        return {"": bridged(values, pseudotime, path.length if path.closed else None)}
    parents = {branch.parent for branch in path.branches.values()}
    courses = {}
    for tip in (name for name in path.branches if name not in parents):
        rows = np.flatnonzero(np.isin(path.branch[study.rows], lineage(path, tip)))
        if len(np.unique(pseudotime[rows])) > 2:
            courses[tip] = bridged(values[rows], pseudotime[rows])
    return courses or {"all": bridged(values, pseudotime)}


def bridged(values: Matrix, pseudotime: Array, period: float | None = None) -> Trends:
    """The trends, run straight across gaps, where a spline may peak with no sample to say so."""
    trends = feature_trends(values, pseudotime, period=period)
    grid, steps = trends.grid, np.arange(len(trends.grid))
    occupied = np.unique(np.interp(pseudotime, grid, steps).round())
    is_seen = abs(steps[:, None] - occupied).min(axis=1) <= NEAR_A_SAMPLE
    is_seen[[0, -1]] = True
    weights = [np.interp(steps, steps[is_seen], one) for one in np.eye(is_seen.sum())]
    profiles = np.transpose(weights) @ trends.profiles[is_seen]
    return replace(trends, profiles=profiles, amplitude=np.ptp(profiles, axis=0))


def summary(trends: Trends, features: pd.Index) -> pd.DataFrame:
    decimals = 3 - int(np.log10(trends.grid[-1]))  # or a peak at the root would be 2 × 10⁻⁴
    columns = {
        "Effect": trends.effect,
        "Range": trends.amplitude,
        "Net change": trends.profiles[-1] - trends.profiles[0],
        "Peak": trends.grid[trends.profiles.argmax(axis=0)].round(decimals),
    }
    return pd.DataFrame(columns, features)


def lines(study: Study, trends: Trends, names: pd.Index) -> Figure:
    data = study.parts.data
    columns = data.features.get_indexer(names)
    profiles, is_closed = trends.profiles[:, columns], study.found.curve.closed
    changes = profiles - (profiles.mean(axis=0) if is_closed else profiles[0])
    if data.scaled:
        changes = changes / study.parts.fit.scale[columns]
    figure, axes = plots.canvas(2.6)
    plots.labelled_lines(axes, trends.grid, dict(zip(names, changes.T, strict=True)))
    ticks = np.sort(study.found.path.pseudotime)[:: -(-len(data.samples) // MOST_SEGMENTS)]
    on_the_axis = axes.get_xaxis_transform()
    axes.plot(ticks, 0 * ticks, "|", color=plots.MUTED, markersize=9, transform=on_the_axis)
    title = "Difference from the mean" if is_closed else "Change from pseudotime 0"
    axes.set(xlabel="Pseudotime", ylabel=title + " (SD)" * data.scaled)
    return figure


def heat_map(courses: dict[str, Trends], features: pd.Index, leading: pd.DataFrame) -> Figure:
    """Each row runs from its own lowest to its own highest, and the rows go by their peaks."""
    columns = features.get_indexer(leading.index)
    joined = np.vstack([trends.profiles[:, columns] for trends in courses.values()])
    levels = (joined - joined.min(axis=0)) / (np.ptp(joined, axis=0) + 1e-12)
    order = np.lexsort([levels.mean(axis=0), levels.argmax(axis=0)])
    figure, _ = plots.canvas(0.8 + 0.125 * len(columns), len(courses))
    panels = zip(
        figure.axes, courses.items(), np.split(levels[:, order], len(courses)), strict=True
    )
    for axes, (tip, trends), part in list(panels):
        extent = (trends.grid[0], trends.grid[-1], len(columns) - 0.5, -0.5)
        rows = part.T.repeat(8, axis=0)  # or a viewer would blur each row into the next
        picture = axes.imshow(rows, LOW_TO_HIGH, aspect="auto", interpolation="none", extent=extent)
        picture.set_clim(0, 1)
        axes.set(xlabel="Pseudotime", yticks=[], title=f"Root to {tip}" if tip else "")
        axes.spines.left.set_visible(False)
    first = figure.axes[0]
    for row, name in enumerate(leading.index[order]):
        beside = first.get_yaxis_transform()
        first.text(
            -0.015, row, plots.shorten(name, 22), transform=beside, ha="right", va="center", size=7
        )
    return figure
