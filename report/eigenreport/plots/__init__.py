"""The figure style, and the figures that several chapters share."""

from .charts import bars, heat_map, labelled_lines, scree
from .gallery import gallery
from .labels import label_few, label_points, shorten
from .marking import Marking
from .scatter import (
    axis_title,
    biplot,
    directed_line,
    dots,
    mark,
    score_panels,
    score_plot,
    segments,
)
from .style import BLUE, GREEN, INK, MUTED, ORANGE, PALETTE, RULE, canvas, legend

__all__ = [
    "BLUE",
    "GREEN",
    "INK",
    "MUTED",
    "ORANGE",
    "PALETTE",
    "RULE",
    "Marking",
    "axis_title",
    "bars",
    "biplot",
    "canvas",
    "directed_line",
    "dots",
    "gallery",
    "heat_map",
    "label_few",
    "label_points",
    "labelled_lines",
    "legend",
    "mark",
    "score_panels",
    "score_plot",
    "scree",
    "segments",
    "shorten",
]
