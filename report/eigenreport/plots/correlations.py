"""The heat map of the samples' correlations, and the circle of the variables'."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.figure import Figure

from ..numerics.pca import PCA
from .labels import MOST_NAMED, label_points, shorten
from .marking import Marking
from .scatter import axis_title, directed_line, dots
from .style import BLUE, MUTED, ORANGE, PALETTE, RULE, canvas, legend, legend_label

SHADES = LinearSegmentedColormap.from_list("shades", ["#f3f7fb", "#79b0da", "#123f66"])
BAR_COLOURS = (*PALETTE, "#8c510a", "#b2182b", "#a6d854", "#1b4d3e", "#f4b6c2", "#3b2a78")
MOST_IN_KEY = 20


def sample_map(correlations: pd.DataFrame, markings: Sequence[Marking]) -> Figure:
    """Samples in the order of an average-linkage tree, with a bar for each marking."""
    from scipy.cluster.hierarchy import dendrogram, linkage

    n, r = len(correlations), correlations.to_numpy()
    distances = np.maximum(1 - r[np.triu_indices(n, 1)], 0)
    tree = dendrogram(linkage(distances, "average"), no_plot=True)
    order, unit = tree["leaves"], n / 22
    figure, axes = canvas(2.6 + 0.055 * min(n, MOST_NAMED) + 0.15 * len(markings))
    cells = np.minimum(r, 1 - distances.min())[np.ix_(order, order)]
    image = axes.imshow(cells, SHADES, interpolation="none", aspect="auto")
    figure.colorbar(image, label="Correlation", shrink=0.6, aspect=16).outline.set_visible(False)

    used = 0
    for place, marking in enumerate(markings):
        top = -0.5 - (place + 1.2) * unit
        colours = _fresh_colours(marking, used)
        used += len(colours)
        bar = np.array([[to_rgba(colours[code]) for code in marking.codes[order]]])
        extent = (-0.5, n - 0.5, top + 0.85 * unit, top)
        axes.imshow(bar, extent=extent, interpolation="none", aspect="auto")
        axes.text(
            -0.5 - unit / 3,
            top + unit / 2,
            shorten(marking.title, 20),
            ha="right",
            va="center",
            size=7.5,
            weight="semibold",
        )
        for group, colour in zip(marking.groups, colours, strict=True):
            if used <= MOST_IN_KEY:
                dots(
                    axes,
                    np.empty((0, 2)),
                    colour,
                    "s",
                    size=7,
                    label=legend_label(_entry(marking, group.name)),
                )

    foot, heights = -0.5 - (len(markings) + 0.4) * unit, np.array(tree["dcoord"])
    across = (np.array(tree["icoord"]) - 5) / 10
    up = foot - 3 * unit * heights / (heights.max() or 1)
    axes.plot(
        *(np.pad(side, ((0, 0), (0, 1)), constant_values=np.nan).ravel() for side in (across, up)),
        color=MUTED,
        linewidth=0.6,
    )
    for row, name in enumerate(correlations.index[order] if n <= MOST_NAMED else ()):
        axes.text(-0.5 - unit / 3, row, shorten(name, 20), ha="right", va="center", size=7)
    axes.set(xlim=(-0.5, n - 0.5), ylim=(n - 0.5, foot - 3.1 * unit))
    axes.set_axis_off()
    if markings:
        legend(axes)
    return figure


def _entry(marking: Marking, name: str) -> str:
    """A bare number would not say which bar it belongs to."""
    return f"{shorten(marking.title, 12)} {name}" if name[:1].isdigit() else shorten(name, 20)


def _fresh_colours(marking: Marking, used: int) -> list[str]:
    """The first bar has the score plot's colours. Later categories go on through the palette."""
    colours = [group.colour for group in marking.groups]
    if colours[0] != PALETTE[0]:
        return colours
    return [
        c if c == RULE else BAR_COLOURS[(used + k) % len(BAR_COLOURS)]
        for k, c in enumerate(colours)
    ]


def correlation_circle(fit: PCA, active: pd.DataFrame, supplementary: pd.DataFrame) -> Figure:
    """An arrow for each variable, to its correlations with PC1 and PC2."""
    figure, axes = canvas(3.9)
    turns = np.linspace(0, 2 * np.pi, 120)
    axes.plot(np.cos(turns), np.sin(turns), color=RULE, linewidth=0.8, zorder=1)
    axes.plot([-1, 1, np.nan, 0, 0], [0, 0, np.nan, -1, 1], color=RULE, linewidth=0.4, zorder=1)
    for tips, colour in ((active, BLUE), (supplementary, ORANGE)):
        for tip in tips.to_numpy():
            directed_line(axes, np.array([(0, 0), tip]), colour, width=0.8)
    both = pd.concat([supplementary, active]) if len(supplementary) else active
    label_points(axes, both, both.index)
    axes.set(xlabel=axis_title(fit, 0), ylabel=axis_title(fit, 1))
    axes.set_aspect("equal", adjustable="datalim")
    return figure
