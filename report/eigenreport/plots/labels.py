"""Names beside points, placed so that they cover neither the data nor each other."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike, NDArray

from .style import INK, MUTED

Array = NDArray[np.float64]

MOST_NAMED = 30

# Candidate places around a point, nearest first. Lengths are in points.
_DISTANCES = np.repeat([4.5, 10, 17, 26, 38, 54, 75], 16)[:, None]
_TURNS = np.tile([0, 8, 4, 12, 2, 6, 10, 14, 1, 7, 9, 15, 3, 5, 11, 13], 7) * np.pi / 8
_DIRECTIONS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_CLEARANCE = 2.5


def shorten(name: object, most: int = 30) -> str:
    """A name that fits a figure. Both ends stay, since either may be what tells names apart."""
    text = " ".join(str(name).split())
    return text if len(text) <= most else f"{text[: most - most // 3 - 1]}…{text[-(most // 3) :]}"


def label_points(axes: Axes, points: ArrayLike, names: Iterable[object], colour: str = INK) -> None:
    """Name points, the most important first. A name that finds no free place is left out."""
    axes.add_artist(_PointLabels(np.asarray(points, float), list(map(shorten, names)), colour))


def label_few(axes: Axes, points: ArrayLike, names: Collection[object]) -> None:
    """Name every point, if there are few enough."""
    if len(names) <= MOST_NAMED:
        axes.margins(0.08)
        label_points(axes, points, names)


class _PointLabels(Artist):
    """Chooses the places as it is drawn, when the layout is final."""

    def __init__(self, points: Array, names: list[str], colour: str) -> None:
        super().__init__()
        self.points, self.names, self.colour = points, names, colour
        self.set_in_layout(False)
        self.set_zorder(5)

    def draw(self, renderer: RendererBase) -> None:
        axes: Any = self.axes
        unit = axes.figure.dpi / 72
        frame, ink = axes.bbox.get_points(), _ink(axes, unit)
        taken = np.empty((0, 2, 2))
        for point, name in zip(axes.transData.transform(self.points), self.names, strict=True):
            text = self._own(
                Text(0, 0, name, color=self.colour, ha="center", va="center", size=7.5)
            )
            half = text.get_window_extent(renderer).size / 2
            ends = point + _DIRECTIONS * _DISTANCES * unit
            centres = ends + half * np.clip(2 * _DIRECTIONS, -1, 1)
            for centre, end, distance in zip(centres, ends, _DISTANCES[:, 0], strict=True):
                box = np.array([centre - half, centre + half])
                leader = np.linspace(point + (end - point) * 2.5 / distance, end, 12)
                if _is_free(box, frame, taken, ink, _CLEARANCE * unit) and not _hits(leader, taken):
                    taken = np.concatenate([taken, [box]])
                    text.set_position(centre)
                    text.draw(renderer)
                    if distance > _DISTANCES[0, 0]:
                        ink = np.vstack([ink, leader])
                        self._own(Line2D(*leader[[0, -1]].T, lw=0.4, color=MUTED)).draw(renderer)
                    break

    def _own(self, artist: Any) -> Any:
        artist.set(figure=self.figure, transform=IdentityTransform())
        return artist


def _is_free(box: Array, frame: Array, taken: Array, ink: Array, clearance: float) -> bool:
    low, high = box[0] - clearance, box[1] + clearance
    is_inside = (box[0] >= frame[0]).all() and (box[1] <= frame[1]).all()
    meets_label = ((taken[:, 0] < high) & (taken[:, 1] > low)).all(axis=1).any()
    return bool(is_inside and not meets_label and not _hits(ink, np.array([[low, high]])))


def _hits(points: Array, boxes: Array) -> bool:
    return any(((points > low) & (points < high)).all(axis=1).any() for low, high in boxes)


def _ink(axes: Axes, unit: float) -> Array:
    """Places on the page that the data cover: markers, and points along each line."""
    places = [np.empty((0, 2))]
    for line in axes.lines:
        vertices = line.get_transform().transform(line.get_xydata())
        if line.get_linestyle() != "None" and line.get_zorder() >= Line2D.zorder:
            steps = max(2, 400 // len(vertices))
            vertices = np.linspace(vertices[:-1], vertices[1:], steps).reshape(-1, 2)
        places.append(vertices)
    places += [axes.transData.transform(marks.get_offsets()) for marks in axes.collections]
    cells = np.vstack(places) @ [1, 1j] / unit
    cells = np.unique(cells[np.isfinite(cells)].round())
    return unit * np.column_stack([cells.real, cells.imag])
