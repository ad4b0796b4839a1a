"""The samples and the path, seen on the first two of the coordinates that it was fitted to."""

from dataclasses import replace

import numpy as np
import pandas as pd
from common_sections.group_means import by_pseudotime
from common_sections.look_up import look_up
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from eigenreport import Result, plots
from eigenreport.numerics.curve import PrincipalTree
from eigenreport.plots.labels import label_groups
from eigenreport.plots.widgets import curve_stepper

from .conclusions import has_path
from .study import Study

MOST_SEGMENTS = 400


def pictures(study: Study) -> Result:
    parts, path, curve = study.parts, study.found.path, study.found.curve
    markings = markings_of(study)
    marking = markings[0] if markings else None
    scores, axes = plots.score_plot(parts.fit, marking)
    plots.label_few(axes, parts.fit.scores[:, :2], parts.data.samples)

    is_tree = isinstance(path, PrincipalTree)
    figures = {
        "scores": scores,
        "iterations": iterations(study),
        "curve": tree_figure(study, path)
        if isinstance(path, PrincipalTree)
        else curve_figure(study, marking),
    }
    widgets = {}
    if not (study.options.embedding or is_tree):
        widgets["iterations"] = curve_stepper(replace(parts.fit, scores=study.cloud.points), curve)
    values = {
        "group": marking and marking.title,
        "shows_every_sample": len(parts.data.samples) <= MOST_SEGMENTS,
        "sums_of_squares": [step.sum_squares for step in curve.history],
    }
    branch = path.branch if isinstance(path, PrincipalTree) else None
    along = by_pseudotime(path.pseudotime, branch) if has_path(study.found) else None
    findable = look_up(parts, study.options, markings, along=along)
    return Result(values, figures=figures, widgets=widgets) | findable


def markings_of(study: Study) -> list[plots.Marking]:
    """By the user's group, else by the times, else by whatever the components follow most."""
    parts, times = study.parts, study.times
    if times is None or parts.design.group is not None:
        return parts.markings(parts.design.most_telling(parts.scores))
    first = plots.Marking.by(times.values)
    names = {f"{time:g}": name for time, name in times.names.items()}
    if names.keys() & {group.name for group in first.groups} == names.keys():
        groups = [replace(group, name=names.get(group.name, group.name)) for group in first.groups]
        first = replace(first, title=times.column, groups=groups)
    return [first, *(other for other in parts.markings(None) if other.title != times.column)]


def curve_figure(study: Study, marking: plots.Marking | None) -> Figure:
    curve, plane = study.found.curve, study.cloud.points[:, :2]
    marking = marking and replace(marking, codes=marking.codes[study.rows])
    figure, axes = plots.canvas(3.3)
    plots.mark(axes, plane, marking)
    if len(plane) <= MOST_SEGMENTS:
        plots.segments(axes, plane, curve.projected[:, :2], plots.MUTED, width=0.4)
    draw(axes, curve.vertices[:, :2], study.is_directed)
    if not study.is_directed or curve.closed:
        write(axes, curve.vertices[0, :2], "0")
    frame(axes, study, 1)
    if marking:
        plots.legend(axes, plots.shorten(marking.title))
    return figure


def tree_figure(study: Study, tree: PrincipalTree) -> Figure:
    """An arm often points out of the first plane, so the third coordinate is shown too."""
    points = study.cloud.points
    marking = plots.Marking.by(pd.Series(tree.branch[study.rows], name="Branch"))
    upright = range(1, min(points.shape[1], 3))
    figure, _ = plots.canvas(3.1, len(upright))
    for axes, up in zip(figure.axes, upright, strict=True):
        plots.mark(axes, points[:, [0, up]], marking, size=None if len(points) > 400 else 3)
        for branch in tree.branches.values():
            draw(axes, branch.vertices[:, [0, up]], study.is_directed)
        write(axes, next(iter(tree.branches.values())).vertices[0, [0, up]], "root")
        frame(axes, study, up)
    plots.legend(figure.axes[0], marking.title)
    return figure


def iterations(study: Study) -> Figure:
    history, plane = study.found.curve.history, study.cloud.points[:, :2]
    stages = sorted({0, 1, len(history) - 1})
    figure, _ = plots.canvas(1.9, len(stages))
    for axes, number in zip(figure.axes, stages, strict=True):
        plots.dots(axes, plane, size=None if len(plane) > 400 else 3)
        axes.plot(*history[number].vertices[:, :2].T, color=plots.ORANGE)
        axes.set_title(f"Iteration {number}" if number else "Start")
        axes.update_datalim(np.vstack([history[n].vertices[:, :2] for n in stages]))
        frame(axes, study, 1)
        axes.label_outer()
    return figure


def draw(axes: Axes, vertices: np.ndarray, has_arrow: bool) -> None:
    if has_arrow:
        plots.directed_line(axes, vertices)
    else:
        axes.plot(*vertices.T, color=plots.INK, zorder=3)


def write(axes: Axes, place: np.ndarray, text: str) -> None:
    axes.plot(*place, "o", color=plots.INK, markersize=5, zorder=4)
    label_groups(axes, [(text, plots.INK, place[None])])


def frame(axes: Axes, study: Study, up: int) -> None:
    axes.set(xlabel=axis_title(study, 0), ylabel=axis_title(study, up))
    axes.set_aspect("equal", adjustable="datalim")


def axis_title(study: Study, axis: int) -> str:
    if study.options.embedding:
        return f"{plots.shorten(study.options.embedding)} {axis + 1}"
    return plots.axis_title(study.parts.fit, axis)
