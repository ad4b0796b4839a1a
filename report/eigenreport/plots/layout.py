"""Fixes a figure's size, ticks and scales, just before it is drawn."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.ticker import (
    LogFormatterMathtext,
    NullFormatter,
    ScalarFormatter,
    StrMethodFormatter,
)

from .style import WIDTH

MOST_VECTOR_POINTS = 2500  # in one panel; beyond this its points become a picture
MOST_MARKERS_KEPT = 5000
SPOT = 0.3  # of a marker's width


def lay_out(figure: Figure) -> None:
    for axes in figure.axes:
        _rasterise_if_dense(axes)
        _plain_ticks(axes)
    _fit_to_text_width(figure)
    for axes in figure.axes:
        if axes.get_aspect() == 1 and axes.get_adjustable() == "datalim":
            _widen_to_equal_scales(axes)
        for line in axes.lines:
            if line.get_rasterized() and line.get_linestyle() == "None" and not _shows_depth(line):
                _drop_covered_markers(line)


def _fit_to_text_width(figure: Figure) -> None:
    if all(axes.get_subplotspec() for axes in figure.axes):
        if (width := figure.get_figwidth()) > WIDTH:  # shrunk later, its type would be too small
            figure.set_size_inches(WIDTH, figure.get_figheight() * (WIDTH / width) ** 0.7)
        if isinstance(engine := figure.get_layout_engine(), ConstrainedLayoutEngine):
            engine.execute(figure)
        else:
            TightLayoutEngine(pad=0.4).execute(figure)
    figure.set_layout_engine(None)  # or saving would draw the figure twice


def _rasterise_if_dense(axes: Any) -> None:
    layers = {marks: len(marks.get_offsets()) for marks in axes.collections}
    layers |= {line: len(line.get_xydata()) for line in axes.lines if line.get_marker() != "None"}
    if sum(layers.values()) > MOST_VECTOR_POINTS:
        for layer in layers:
            layer.set_rasterized(True)


def _shows_depth(line: Line2D) -> bool:
    """Whether a marker on top of another darkens it."""
    return to_rgba(line.get_color(), line.get_alpha())[3] < 1 or line.get_markevery() is not None


def _drop_covered_markers(line: Line2D) -> None:
    """Of the markers on one spot of the page, one will do."""
    points = np.asarray(line.get_xydata())
    if len(points) > MOST_MARKERS_KEPT:
        spot = SPOT * line.get_markersize() * line.figure.dpi / 72
        spots = (line.get_transform().transform(points) / spot).round() @ [1, 1j]
        line.set_data(*points[~pd.Series(spots).duplicated()].T)


def _plain_ticks(axes: Axes) -> None:
    """Some are TeX, which our style leaves as text."""
    for axis in (axes.xaxis, axes.yaxis):
        if isinstance(formatter := axis.get_major_formatter(), ScalarFormatter):
            formatter.set_useMathText(False)
        elif isinstance(formatter, LogFormatterMathtext):
            axis.set_major_formatter(StrMethodFormatter("{x:g}"))
            axis.set_minor_formatter(NullFormatter())


def _widen_to_equal_scales(axes: Axes) -> None:
    """Matplotlib's own way eats into the margins, and so cuts the outermost markers in half."""
    axes.set_aspect("auto")
    axes.autoscale_view()
    limits = axes.viewLim.get_points()
    spans, room = limits[1] - limits[0], axes.bbox.size
    reach = np.sign(spans) * room * np.max(np.abs(spans) / room) / 2
    low, high = limits.mean(axis=0) - reach, limits.mean(axis=0) + reach
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
