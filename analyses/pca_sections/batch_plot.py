"""The score plot with the batch in, beside the one with it taken out."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from eigenreport import Result, pca, plots
from eigenreport.numerics.matrices import Array
from eigenreport.numerics.rotation import Factor, remove_batch
from eigenreport.plots.groups import mark_twice
from eigenreport.preparation.factors import as_numbers, is_quantity

from .study import Study


def batch_plot(study: Study, batch: str | None, terms: list[str]) -> Result:
    if (name := nuisance(study, batch)) is None or (terms and name not in terms):
        return Result()
    columns, scores = study.parts.design.columns, study.parts.fit.scores
    kept = [term for term in terms if term != name]
    corrected = remove_batch(scores, whole(columns[name]), [whole(columns[term]) for term in kept])
    if np.linalg.matrix_rank(corrected, 1e-6 * np.abs(scores).max()) < 2:
        return Result()
    colour = study.roles.marks
    shape = name if name != colour and name in study.published else None
    figure = side_by_side(study, corrected, name, [n for n in (colour, shape) if n])
    drawn = {"name": name, "colour": colour, "has_shapes": shape is not None, "kept": kept}
    return Result({"batch_plot": drawn}, figures={"batch": figure})


def nuisance(study: Study, batch: str | None) -> str | None:
    """The batch, if it shows or was asked for; or else the pairs, if they hide the main factor."""
    of, main, block = study.effects.of, study.roles.main, study.roles.block
    if batch and (of[batch].shows or study.options.batch):
        return batch
    return block if block and main and of[block].share > of[main].share else None


def whole(column: pd.Series) -> Factor:
    """An unknown quantity is taken as average, and an unknown category as one more."""
    return as_numbers(column.fillna(column.mean()) if is_quantity(column) else column)


def side_by_side(study: Study, corrected: Array, name: str, marked_by: list[str]) -> Figure:
    before, after = study.parts.fit, pca(corrected, 2)
    beyond_the_fit = before.total_variance - before.explained_variance.sum()
    is_turned = np.sum(after.scores * before.scores[:, :2], axis=0) < 0
    views = {
        "With": (before.scores[:, :2], before.total_variance),
        "Without": (
            np.where(is_turned, -1, 1) * after.scores,
            after.total_variance + beyond_the_fit,
        ),
    }
    figure, panels = plots.canvas(2.9, 2)
    for axes, (title, (points, total)) in zip(panels, views.items(), strict=True):
        mark_twice(axes, points, *map(study.marking, marked_by))
        across, up = points.var(axis=0, ddof=1) / total
        axes.set(xlabel=f"PC1 ({across:.1%})", ylabel=f"PC2 ({up:.1%})")
        axes.set_title(f"{title} {plots.shorten(name)}")
        axes.set_aspect("equal", adjustable="datalim")
    if marked_by:
        plots.legend(panels[0], " and ".join(map(plots.shorten, marked_by)))
    return figure
