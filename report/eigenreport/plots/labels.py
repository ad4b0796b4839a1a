"""Names beside points, placed so that they cover neither the data nor each other."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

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
_FARTHEST_FROM_A_GROUP = 30


class _Place(NamedTuple):
    box: Array  # two opposite corners
    leader: Array  # points along the line from the point to the box
    distance: float


def shorten(name: object, most: int = 30) -> str:
    """A name that fits a figure. Both ends stay, since either may be what tells names apart."""
    text = " ".join(str(name).split())
    return text if len(text) <= most else f"{text[: most - most // 3 - 1]}…{text[-(most // 3) :]}"


def label_points(axes: Axes, points: ArrayLike, names: Iterable[object], colour: str = INK) -> None:
    """Name points. A name that finds no free place is left out.

    Args:
        axes: where the points are drawn.
        points: one row of x and y for each, the most important first.
        names: one for each point. A long one is shortened in the middle.
        colour: of the text.

    Example:
        >>> from eigenreport import plots
        >>> figure, axes = plots.canvas()
        >>> plots.dots(axes, [(0, 0), (1, 2)])
        >>> plots.label_points(axes, [(1, 2)], ["the far one"])
    """
    short = list(map(shorten, names))
    axes.add_artist(_Labels(np.asarray(points, float), short, [colour] * len(short)))


def label_few(axes: Axes, points: ArrayLike, names: Collection[object]) -> None:
    """Name every point, if there are few enough."""
    if len(names) <= MOST_NAMED:
        axes.margins(0.08)
        label_points(axes, points, names)


def label_groups(axes: Axes, groups: Sequence[tuple[str, str, Array]]) -> None:
    """Put a framed name near the middle of each group, given its name, colour and points."""
    middles = np.array([_middle(points) for _, _, points in groups])
    names, colours = [shorten(name) for name, _, _ in groups], [one[1] for one in groups]
    axes.add_artist(_GroupLabels(middles, names, colours))


def _middle(points: Array) -> Array:
    """One of the points themselves, since the middle of a curved group may be empty."""
    return points[np.hypot(*(points - np.median(points, axis=0)).T).argmin()]


class _Labels(Artist):
    """Chooses the places as it is drawn, when the layout is final."""

    def __init__(self, points: Array, names: list[str], colours: list[str]) -> None:
        super().__init__()
        self.points, self.names, self.colours = points, names, colours
        self.boxes = np.empty((0, 2, 2))  # of the labels that it drew
        self.set_in_layout(False)
        self.set_zorder(5)

    def draw(self, renderer: RendererBase) -> None:
        axes: Any = self.axes
        self.unit = axes.figure.dpi / 72
        self.frame, self.ink = axes.bbox.get_points(), _ink(axes, self.unit)
        earlier = takewhile(lambda artist: artist is not self, axes.artists)
        taken = [other.boxes for other in earlier if isinstance(other, _Labels)]
        self.boxes = np.concatenate([np.empty((0, 2, 2)), *taken])
        points = axes.transData.transform(self.points)
        for point, name, colour in zip(points, self.names, self.colours, strict=True):
            text = self._own(self.text(name, colour))
            half = text.get_window_extent(renderer).size / 2
            if place := self.choose(_places(point, half, self.unit)):
                self.boxes = np.concatenate([self.boxes, [place.box]])
                if place.distance > _DISTANCES[0, 0]:
                    self.ink = np.vstack([self.ink, place.leader])
                    self._own(Line2D(*place.leader[[0, -1]].T, lw=0.4, color=MUTED)).draw(renderer)
                text.set_position(place.box.mean(axis=0))
                text.draw(renderer)

    def text(self, name: str, colour: str) -> Text:
        return Text(0, 0, name, color=colour, ha="center", va="center", size=7.5)

    def choose(self, places: Iterator[_Place]) -> _Place | None:
        """The nearest that covers nothing."""
        clearance = _CLEARANCE * self.unit
        free = (p for p in places if _is_free(p.box, self.frame, self.boxes, self.ink, clearance))
        return next((place for place in free if not _hits(place.leader, self.boxes)), None)

    def _own(self, artist: Any) -> Any:
        artist.set(figure=self.figure, transform=IdentityTransform())
        return artist


class _GroupLabels(_Labels):
    def text(self, name: str, colour: str) -> Text:
        frame = {"boxstyle": "round,pad=0.22", "fc": "#ffffffe0", "ec": colour, "lw": 0.9}
        text = super().text(name, INK)
        text.set(weight="semibold", bbox=frame)
        return text

    def choose(self, places: Iterator[_Place]) -> _Place | None:
        """A crowd has no free place, so a near one will do if it covers few points."""

        def cost(place: _Place) -> float:
            covered = np.count_nonzero(_inside(self.ink, place.box))
            return place.distance + covered / (1 + len(self.ink) / 2000)

        near = takewhile(lambda place: place.distance < _FARTHEST_FROM_A_GROUP, places)
        no_ink, clearance = np.empty((0, 2)), 2 * _CLEARANCE * self.unit
        free = (one for one in near if _is_free(one.box, self.frame, self.boxes, no_ink, clearance))
        return min(free, key=cost, default=None)


def _places(point: Array, half: Array, unit: float) -> Iterator[_Place]:
    """For a label of twice the size `half`, the nearest first."""
    ends = point + _DIRECTIONS * _DISTANCES * unit
    centres = ends + half * np.clip(2 * _DIRECTIONS, -1, 1)
    for centre, end, distance in zip(centres, ends, _DISTANCES[:, 0], strict=True):
        leader = np.linspace(point + (end - point) * 2.5 / distance, end, 12)
        yield _Place(np.array([centre - half, centre + half]), leader, distance)


def _is_free(box: Array, frame: Array, taken: Array, ink: Array, clearance: float) -> bool:
    low, high = box[0] - clearance, box[1] + clearance
    is_inside = (box[0] >= frame[0]).all() and (box[1] <= frame[1]).all()
    meets_label = ((taken[:, 0] < high) & (taken[:, 1] > low)).all(axis=1).any()
    return bool(is_inside and not meets_label and not _hits(ink, np.array([[low, high]])))


def _hits(points: Array, boxes: Array) -> bool:
    return any(_inside(points, box).any() for box in boxes)


def _inside(points: Array, box: Array) -> NDArray[np.bool_]:
    (left, bottom), (right, top), (x, y) = *box, points.T
    return (x > left) & (x < right) & (y > bottom) & (y < top)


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
    return unit * np.array([cells.real, cells.imag]).T
