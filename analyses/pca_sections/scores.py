"""The samples in the plane of two components."""

import numpy as np
from common_sections.look_up import look_up

from eigenreport import Result, plots
from eigenreport.numerics.grouping import codes, group_means
from eigenreport.numerics.matrices import Array
from eigenreport.plots.groups import join_pairs, mark_twice, mean_ellipse
from eigenreport.plots.labels import MOST_NAMED

from .effects import leading_component, where
from .study import Study

MOST_INDIVIDUALS_NAMED = 60
MOST_SHAPES = 8
FEWEST_FOR_AN_ELLIPSE = 4
MOST_PAIRS = 60
FAR_COMPONENT = 70


def scores(study: Study) -> Result:
    parts, group = study.parts, study.roles.marks
    fit, samples = parts.fit, parts.data.samples
    markings = [study.marking(name) for name in study.published]
    marking = markings[0] if group else None

    figure, axes = plots.score_plot(fit, marking)
    most_named = MOST_INDIVIDUALS_NAMED if study.is_ordinary else MOST_NAMED
    named = np.argsort(-np.hypot(*fit.scores[:, :2].T), kind="stable")
    if len(samples) > most_named:
        named = samples.get_indexer(list(study.suspects)[:MOST_SHAPES])
    axes.margins(0.08)
    plots.label_points(axes, fit.scores[named, :2], samples[named])
    figures = {"scores": figure}

    far = min(FAR_COMPONENT, fit.n_components)
    if study.options.lesson and far > 2:
        figures["pairs"] = plots.score_panels(fit, marking, [(0, 1), (0, 2), (1, 2), (0, far - 1)])
    elif parts.kept > 2:
        figures["pairs"] = plots.score_panels(fit, marking, [(0, 2), (1, 2)])
    values = {
        "group": group,
        "far_component": far,
        "has_pairs": "pairs" in figures,
        "plane_holds_most": fit.explained_variance_ratio[:2].sum() >= 0.5,
    }
    explorer = look_up(parts, study.options, markings, most_named)
    return Result(values, figures=figures) | explorer | design_plot(study)


def design_plot(study: Study) -> Result:
    """The main factor with a second, its pairs or its ellipses, where they show best."""
    main, block, layout = study.roles.main, study.roles.block, study.layout
    if main is None or main not in study.published or study.options.lesson:
        return Result({"design_plot": None})
    seconds = [
        name
        for name in study.roles.leading
        if name in study.published
        and name not in (main, block, *study.effects.of[main].parts)
        and layout.count(name) <= MOST_SHAPES
    ]
    second = next(iter(seconds), None)
    block = block if block and layout.count(block) <= MOST_PAIRS else None
    first = leading_component(study, main)
    others = [leading_component(study, second)] if second else []
    pair = sorted([first, next(k for k in (*others, 0, 1) if k != first)])
    points = study.parts.fit.scores[:, pair]
    outlines = {} if second or block else ellipses(study, main, points[layout.rows])
    if not (second or block or outlines or pair != [0, 1]):
        return Result({"design_plot": None})

    figure, axes = plots.canvas(3.4)
    marking = study.marking(main)
    mark_twice(axes, points, marking, study.marking(second) if second else None)
    if block:
        join_pairs(axes, points[layout.rows], layout.levels[block], layout.levels[main])
    for group in marking.groups:
        if group.name in outlines:
            axes.plot(*outlines[group.name].T, color=group.colour, linewidth=1, zorder=3)
    across, up = (plots.axis_title(study.parts.fit, component) for component in pair)
    axes.set(xlabel=across, ylabel=up)
    axes.set_aspect("equal", adjustable="datalim")
    plots.legend(axes, " and ".join(plots.shorten(name) for name in (main, second) if name))
    drawn = {"colour": main, "shape": second, "lines": block, "ellipses": bool(outlines)}
    return Result({"design_plot": drawn}, figures={"design": figure})


def ellipses(study: Study, name: str, points: Array) -> dict[str, Array]:
    """For groups that overlap. Repeats of one subject count once."""
    layout, units = study.layout, study.effects.of[name].units
    if layout.is_quantity(name) or layout.count(name) > MOST_SHAPES or where(study, name)["apart"]:
        return {}
    outlines = {}
    for level in layout.table[name].dropna().unique():
        rows = (layout.table[name] == level).to_numpy()
        members = (
            group_means(points[rows], codes(layout.levels[units][rows])) if units else points[rows]
        )
        if len(members) >= FEWEST_FOR_AN_ELLIPSE:
            outlines[level] = mean_ellipse(members)
    return outlines
