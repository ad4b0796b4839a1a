"""Pseudotime against the times that the user knows."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from eigenreport import Finding, Result, plots
from eigenreport.numerics.curve import PrincipalCurve
from eigenreport.numerics.matrices import Array
from eigenreport.numerics.trajectory.loops import turns
from eigenreport.numerics.trajectory.ranks import spearman
from eigenreport.preparation.times import Times

from .conclusions import against_pc1, agreement, has_path, order_finding
from .study import Study

MOST_STAGES = 20  # more distinct times than this are a continuum
WIDE_GAP = 0.15  # of the whole range of pseudotime
FEWEST_ON_A_SIDE = 3


def known_order(study: Study) -> Result:
    """`timing` is there for any known times, and `order` only if the user has named them."""
    if (times := study.times) is None:
        return Result({"timing": None, "order": None})
    found, pc1, time = study.found, study.parts.fit.scores[:, 0], times.values.to_numpy()
    reached, reached_by_pc1 = spearman(found.blind, time), abs(spearman(pc1, time))
    values: dict[str, Any] = {
        "column": times.column,
        "n_known": int(times.values.count()),
        "spearman": reached,
        "spearman_pc1": reached_by_pc1,
        "cross_validated": found.is_guided,
        "agreement": agreement(reached),
        "against_pc1": against_pc1(reached, reached_by_pc1),
        "out_of_order": None,
        "split": [],
    }
    if len(times.names) <= MOST_STAGES:
        means = pd.Series(found.blind).groupby(time).mean().rename(times.names)
        values |= {"means": means, "out_of_order": out_of_order(means)}
        values["split"] = [times.names[stage] for stage in split_stages(found.blind, time)]
    finding = order_finding(
        times.column, reached, reached_by_pc1, found.is_guided, values["n_known"]
    )
    if isinstance(found.path, PrincipalCurve) and found.path.closed:
        values["turns"] = turns(found.path, time)
        numbers = {"column": times.column, "turns": abs(values["turns"])}
        finding = Finding("trajectory.turns", "suggestive", numbers, "order")

    figure, (left, right) = plots.canvas(2.3, 2)
    against_time(left, times, found.blind, "Held-out quantile" if found.is_guided else "Pseudotime")
    against_time(right, times, pc1, "PC1")
    both = {"timing": values, "order": values if study.options.time else None}
    findings = [finding] if has_path(found) or study.options.time else []
    return Result(both, figures={"order": figure}, findings=findings)


def against_time(axes: Axes, times: Times, position: Array, title: str) -> None:
    stage, stages = pd.factorize(times.values, sort=True)
    if len(stages) > MOST_STAGES:
        plots.dots(axes, np.column_stack([times.values, position]))
        axes.set(xlabel=plots.shorten(times.values.name), ylabel=title)
        return
    known = stage >= 0
    plots.dots(axes, np.column_stack([stage, position])[known], size=3)
    means = pd.Series(position[known]).groupby(stage[known]).mean()
    axes.plot(means.to_numpy(), color=plots.ORANGE, linewidth=1, zorder=3)
    names = [plots.shorten(times.names[time], 12) for time in stages]
    step = -(-sum(len(name) + 1 for name in names) // 30)
    axes.set_xticks(range(len(stages))[::step], names[::step])
    axes.set(xlabel=plots.shorten(times.column), ylabel=title)


def split_stages(position: Array, time: Array) -> list[float]:
    """The times whose samples lie in two knots, with more room between them than both take up."""
    stages = []
    for stage, group in pd.Series(position).groupby(time):
        ordered = np.sort(group)
        if len(ordered) >= 2 * FEWEST_ON_A_SIDE:
            early, late = np.split(ordered, [np.diff(ordered).argmax() + 1])
            needed = max(WIDE_GAP * np.ptp(position), np.ptp(early) + np.ptp(late))
            if late[0] - early[-1] > needed and min(len(early), len(late)) >= FEWEST_ON_A_SIDE:
                stages.append(stage)
    return stages


def out_of_order(means: pd.Series) -> list[str]:
    """Each run of stages whose means overlap, by more than a hair, in the wrong order."""
    hair = 0.01 * np.ptp(means)
    overlaps_earlier = means.cummax().shift() > means[::-1].cummin()[::-1] + hair
    runs = means.groupby((~overlaps_earlier).cumsum())
    return [f"{run.index[0]} to {run.index[-1]}" for _, run in runs if len(run) > 1]
