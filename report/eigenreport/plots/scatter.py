"""Samples as points: score plots, marked by a column of metadata."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike, NDArray

from ..numerics.pca import PCA
from .labels import MOST_NAMED, label_groups, label_points, shorten
from .marking import Marking
from .style import BLUE, INK, ORANGE, RULE, canvas, legend, legend_label

HEIGHTS = 3.3, 4.5  # inches, of a score plot; a taller one would leave gaps in the PDF


def dots(axes: Axes, points: ArrayLike, colour: str = BLUE, shape: str = "o", **look: Any) -> None:
    """Draw points, one a row, at a size that suits their number."""
    points = np.asarray(points)
    size = look.pop("size", None) or point_size(len(points))
    is_outline = shape.endswith(" ") or shape in "x+1"
    axes.plot(
        *points.T,
        linestyle="none",
        marker=shape.strip(),
        markersize=size * (0.8 if shape[0] in "sD" else 1),
        color=colour,
        markerfacecolor="none" if is_outline else colour,
        markeredgewidth=size / 5 if is_outline else 0,
        **look,
    )


def segments(
    axes: Axes, starts: ArrayLike, ends: ArrayLike, colour: str = RULE, width: float = 0.6
) -> None:
    """Join each start to its end, below the data."""
    starts = np.asarray(starts, float)
    path = np.stack([starts, np.asarray(ends), np.full_like(starts, np.nan)], axis=1).reshape(-1, 2)
    axes.plot(*path.T, color=colour, linewidth=width, zorder=1)


def mark(axes: Axes, points: ArrayLike, marking: Marking | None, size: float | None = None) -> None:
    """Draw points by group, the largest group lowest."""
    points = np.asarray(points)
    size = size or point_size(len(points))
    if marking is None:
        dots(axes, points, size=size)
        return
    for code, group in enumerate(marking.groups):
        members = points[marking.codes == code]
        layer = 2.9 - 0.8 * len(members) / len(points)
        dots(
            axes,
            members,
            group.colour,
            group.shape,
            size=size,
            label=legend_label(shorten(group.name)),
            zorder=layer,
        )


def axis_title(fit: PCA, component: int) -> str:
    """`PC1 (25.3%)` for component 0."""
    share = 100 * fit.explained_variance_ratio[component]
    return f"PC{component + 1} ({share:.{1 if share >= 0.095 else 2}f}%)"


def score_plot(
    fit: PCA,
    marking: Marking | None = None,
    pair: tuple[int, int] = (0, 1),
    height: float | None = None,
) -> tuple[Figure, Axes]:
    """Two components on equal scales, so that distances on the page are true.

    Args:
        fit: from `pca`.
        marking: the samples' groups, from `Marking.by`. In a crowd they are named on the plot.
        pair: the components across and up, counted from 0.
        height: in inches. By default, what the points need in order to fill the width.

    Example:
        >>> import pandas as pd
        >>> from eigenreport import pca, plots
        >>> fit = pca([[1, 2, 0], [2, 1, 1], [4, 5, 0], [5, 3, 2]])
        >>> figure, axes = plots.score_plot(fit, plots.Marking.by(pd.Series([*"aabb"], name="arm")))
        >>> axes.get_xlabel()[:3]
        'PC1'
    """
    points = np.asarray(fit.scores)[:, list(pair)]
    wide, tall = np.ptp(points, axis=0)
    figure, axes = canvas(height or float(np.clip(0.9 + 5.2 * tall / (wide or 1), *HEIGHTS)))
    mark(axes, points, marking)
    axes.set(xlabel=axis_title(fit, pair[0]), ylabel=axis_title(fit, pair[1]))
    axes.set_aspect("equal", adjustable="datalim")
    if marking:
        legend(axes, shorten(marking.title))
        _name_groups(axes, points, marking)
    return figure, axes


def _name_groups(axes: Axes, points: NDArray[np.float64], marking: Marking) -> None:
    """Two groups are told apart by the key, and few samples carry their own names."""
    groups = [
        (group.name, group.colour, points[marking.codes == code])
        for code, group in enumerate(marking.groups)
        if group.colour != RULE and code in marking.codes
    ]
    if len(groups) > 2 and len(points) > MOST_NAMED:
        label_groups(axes, groups)


def score_panels(fit: PCA, marking: Marking | None, pairs: Sequence[tuple[int, int]]) -> Figure:
    """Several pairs of components, two to a row, all on one scale."""
    scores, rows = np.asarray(fit.scores), -(-len(pairs) // 2)
    figure, _ = canvas(1.65 * rows + 0.7, 2, nrows=rows)
    across, up = (scores[:, list(side)] for side in zip(*pairs, strict=True))
    for axes, pair in zip(figure.axes, pairs, strict=True):
        mark(axes, scores[:, list(pair)], marking, 0.75 * point_size(len(scores)))
        axes.set(xlabel=axis_title(fit, pair[0]), ylabel=axis_title(fit, pair[1]))
        axes.update_datalim([(across.min(), up.min()), (across.max(), up.max())])
        axes.set_aspect("equal", adjustable="datalim")
    if marking:
        legend(figure.axes[0], shorten(marking.title))
    return figure


def point_size(count: int) -> float:
    return float(np.clip(13 / max(count, 1) ** 0.2, 1, 6))


def biplot(fit: PCA, arrows: pd.DataFrame) -> Figure:
    """The samples in grey, with arrows that are stretched to their reach.

    Args:
        fit: from `pca`.
        arrows: a named row for each arrow, with its extent along PC1 and PC2.

    Example:
        >>> import pandas as pd
        >>> from eigenreport import pca, plots
        >>> fit = pca(pd.DataFrame({"a": [1, 2, 4, 5], "b": [2, 1, 5, 3], "c": [0, 1, 0, 2]}))
        >>> figure = plots.biplot(fit, fit.components.T[["PC1", "PC2"]])
    """
    figure, axes = score_plot(fit, height=3.4)
    axes.lines[0].set(color=RULE, markerfacecolor=RULE)
    reach = np.quantile(np.hypot(*np.asarray(fit.scores)[:, :2].T), 0.98)
    tips = arrows.to_numpy() * reach / np.hypot(*arrows.to_numpy().T).max()
    for tip in tips:
        directed_line(axes, np.array([(0, 0), tip]), ORANGE, width=0.9)
    axes.margins(0.1)
    label_points(axes, tips, arrows.index)
    return figure


def directed_line(axes: Axes, vertices: ArrayLike, colour: str = INK, width: float = 1.4) -> None:
    """A line with an arrowhead at its end. The axes must have equal scales."""
    vertices = np.asarray(vertices)
    back = vertices[max(0, len(vertices) - 3)] - vertices[-1]
    turn = Affine2D().rotate(np.arctan2(back[1], back[0]))
    head = Path([(0, 0), (1, 0.38), (1, -0.38), (0, 0)], closed=True).transformed(turn)
    axes.plot(*vertices.T, color=colour, linewidth=width, zorder=3)
    axes.plot(*vertices[-1], marker=head, markersize=6 + 5 * width, color=colour, zorder=3)
