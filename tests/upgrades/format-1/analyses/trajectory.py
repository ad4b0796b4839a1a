"""A trajectory: samples put in order along a principal curve through their leading components."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from eigenreport import Context, PrincipalCurve, ReportError, Result, plots, principal_curve
from eigenreport.decomposition import Decomposition, basics, decompose
from eigenreport.errors import suggestion
from eigenreport.numerics.trajectory import feature_trends, judge, orient, rank_intervals
from eigenreport.options import TableOptions, option
from eigenreport.plots.widgets import curve_stepper, score_explorer
from eigenreport.preparation.times import as_times

Array = NDArray[np.float64]

MOST_STAGES = 20  # more distinct times than this are a continuum
MOST_SEGMENTS = 400
FEATURES_DRAWN = 6


@dataclass(frozen=True, kw_only=True)
class Options(TableOptions):
    time: str | None = option("a column that should rise along the curve", None, "COLUMN")
    start: str | None = option("a sample near the start of the curve", None, "SAMPLE")
    df: float | None = option("the curve's degrees of freedom (default: chosen)", None, "N")
    initial: Literal["auto", "pca"] = option("the curve that the fit starts from", "auto")
    lesson: bool = False  # also compute what the book's lesson shows


def run(context: Context, options: Options) -> Result:
    parts = decompose(context, options, labels=[options.time] if options.time else [])
    times = as_times(parts.data, options.time, options.data.name) if options.time else None
    points = parts.fit.scores[:, : parts.kept]
    curve = fit_trajectory(points, options, times, first=row_of_start(parts, options))

    result = basics(parts, options) | pictures(parts, curve, times) | trust(parts, points, curve)
    result |= known_order(parts, curve, times) | changing_features(parts, curve)
    return result | lesson(parts) if options.lesson else result


def fit_trajectory(
    points: Array, options: Options, times: pd.Series | None, first: int | None
) -> PrincipalCurve:
    """The known times play no part in the fit. They only say which end is the start."""
    if options.df is not None and options.df < 2:
        raise ReportError(f"--df must be at least 2, which is a straight line, not {options.df:g}.")
    curve = principal_curve(points, df=options.df or "auto", start=options.initial)
    return orient(curve, time=times, start=first)


def row_of_start(parts: Decomposition, options: Options) -> int | None:
    samples = parts.data.samples
    if options.start is not None and options.start not in samples:
        hint = suggestion(options.start, samples)
        raise ReportError(f"{options.data.name}: no sample '{options.start}' is in use. {hint}")
    return None if options.start is None else int(samples.get_loc(options.start))


def pictures(parts: Decomposition, curve: PrincipalCurve, times: pd.Series | None) -> Result:
    """The samples, the iterations and the final curve, all seen in the plane of PC1 and PC2."""
    fit, plane, samples = parts.fit, parts.fit.scores[:, :2], parts.data.samples
    by_time = times is not None and parts.design.group is None
    markings = parts.markings(None if by_time else parts.design.most_telling(parts.scores))
    if by_time:
        first = plots.Marking.by(times)
        markings = [first, *(other for other in markings if other.title != first.title)]
    marking = markings[0] if markings else None

    scores, axes = plots.score_plot(fit, marking, height=3.3)
    plots.label_few(axes, plane, samples)

    final, axes = plots.score_plot(fit, marking, height=3.3)
    if len(plane) <= MOST_SEGMENTS:
        plots.segments(axes, plane, curve.projected[:, :2], plots.MUTED, width=0.4)
    plots.directed_line(axes, curve.vertices[:, :2])

    last = len(curve.history) - 1
    stages = sorted({0, 1, last})
    iterations, _ = plots.canvas(1.9, len(stages))
    for axes, number in zip(iterations.axes, stages, strict=True):
        plots.dots(axes, plane, size=None if len(plane) > 400 else 3)
        axes.plot(*curve.history[number].vertices[:, :2].T, color=plots.ORANGE)
        axes.set(
            title=f"Iteration {number}" if number else "Start", xlabel=plots.axis_title(fit, 0)
        )
        axes.update_datalim(np.vstack([curve.history[n].vertices[:, :2] for n in stages]))
        axes.set_aspect("equal", adjustable="datalim")
        axes.label_outer()
    iterations.axes[0].set_ylabel(plots.axis_title(fit, 1))

    return Result(
        {
            "group": marking and marking.title,
            "sums_of_squares": [s.sum_squares for s in curve.history],
        },
        figures={"scores": scores, "iterations": iterations, "curve": final},
        widgets={
            "scores": score_explorer(fit, parts.shown, samples, markings),
            "iterations": curve_stepper(fit, curve),
        },
    )


def trust(parts: Decomposition, points: Array, curve: PrincipalCurve) -> Result:
    """Whether there is a trajectory at all, and how sure each sample's place on it is."""
    samples = parts.data.samples.rename("sample")
    table = pd.DataFrame({"pseudotime": curve.pseudotime}, samples)
    table["rank"] = table.pseudotime.rank(method="min").astype(int)
    table[["lowest rank", "highest rank"]] = rank_intervals(points, curve)
    table = table.sort_values("pseudotime", kind="stable")

    figure, axes = plots.canvas(2.1)
    some = table.iloc[:: -(-len(table) // MOST_SEGMENTS)]
    low, high = (some[["pseudotime", column]] for column in ("lowest rank", "highest rank"))
    plots.segments(axes, low, high, plots.MUTED)
    plots.dots(axes, some[["pseudotime", "rank"]], size=3)
    axes.set(xlabel="Pseudotime", ylabel="Rank")
    axes.locator_params("y", integer=True)

    values = {
        "verdict": judge(points, curve),
        "pseudotime": pd.Series(curve.pseudotime, samples),
        "sum_squares": curve.sum_squares,
        "converged": curve.converged,
        "df": curve.df,
        "rank_interval": np.median(table["highest rank"] - table["lowest rank"] + 1),
    }
    return Result(values, {"pseudotime": table}, {"ranks": figure})


def spearman(first: Array, second: Array) -> float:
    """The correlation of the ranks: 1 if both put the samples in the same order."""
    return pd.DataFrame({"first": first, "second": second}).corr("spearman").iloc[0, 1]


def known_order(parts: Decomposition, curve: PrincipalCurve, times: pd.Series | None) -> Result:
    """Pseudotime against the known times, beside PC1 alone."""
    if times is None:
        return Result({"order": None})
    pc1, time = parts.fit.scores[:, 0], times.to_numpy()
    values: dict[str, Any] = {
        "spearman": spearman(curve.pseudotime, time),
        "spearman_pc1": abs(spearman(pc1, time)),
        "out_of_order": None,
    }
    stage, stages = pd.factorize(times, sort=True)
    figure, panels = plots.canvas(2.3, 2)
    for axes, title, position in zip(
        panels, ("Pseudotime", "PC1"), (curve.pseudotime, pc1), strict=True
    ):
        axes.set(xlabel=plots.shorten(times.name), ylabel=title)
        if len(stages) > MOST_STAGES:
            plots.dots(axes, np.column_stack([time, position]))
            continue
        means = pd.Series(position).groupby(time).mean()
        plots.dots(axes, np.column_stack([stage, position])[stage >= 0], size=3)
        axes.plot(means.to_numpy(), color=plots.ORANGE, linewidth=1, zorder=1)
        step = -(-sum(len(f"{value:g}") + 1 for value in stages) // 30)
        axes.set_xticks(range(len(stages))[::step], [f"{value:g}" for value in stages[::step]])
        if position is curve.pseudotime:
            values |= {"means": means.rename("{:g}".format), "out_of_order": out_of_order(means)}
    return Result({"order": values}, figures={"order": figure})


def out_of_order(means: pd.Series) -> list[str]:
    """Each run of stages whose means overlap, by more than a hair, in the wrong order."""
    hair = 0.01 * np.ptp(means)
    overlaps_earlier = means.cummax().shift() > means[::-1].cummin()[::-1] + hair
    runs = means.groupby((~overlaps_earlier).cumsum())
    return [f"{run.index[0]:g} to {run.index[-1]:g}" for _, run in runs if len(run) > 1]


def changing_features(parts: Decomposition, curve: PrincipalCurve) -> Result:
    """Rank the features by the share of their variance that a smooth trend explains."""
    trends = feature_trends(parts.data.values, curve.pseudotime)
    profiles = pd.DataFrame(trends.profiles - trends.profiles[0], columns=parts.data.features)
    columns = {"Effect": trends.effect, "Range": trends.amplitude, "Net change": profiles.iloc[-1]}
    table = pd.DataFrame(columns).sort_values("Effect", ascending=False, kind="stable")
    leading = table.head(FEATURES_DRAWN)

    drawn = profiles[leading.index]
    if parts.data.scaled:
        drawn = drawn / pd.Series(parts.fit.scale, parts.data.features)[leading.index]
    figure, axes = plots.canvas(2.6)
    plots.labelled_lines(axes, trends.grid, dict(drawn.items()))
    axes.set(xlabel="Pseudotime", ylabel="Change since the start" + " (SD)" * parts.data.scaled)

    net_share = leading["Net change"] / leading.Range
    values = {
        "rising": leading.index[net_share > 0.8],
        "falling": leading.index[net_share < -0.8],
        "transient": leading.index[net_share.abs() <= 0.8],
        "best": {"name": table.index[0], "effect": table.Effect.iloc[0]},
        "n_over_half": np.sum(table.Effect > 0.5),
    }
    return Result({"trends": values}, {"trends": table.rename_axis("Name")}, {"trends": figure})


def lesson(parts: Decomposition) -> Result:
    """What comes of squaring the singular values of the covariance matrix."""
    squared = parts.fit.explained_variance**2
    return Result({"squared": {"values": squared[:3], "share": squared[0] / squared.sum()}})
