"""What a notebook's cells show, and the frames that are put around it."""

from typing import Any, Literal

from ...storage.places import Place
from .base import Node, Target
from .blocks import CodeBlock


class CellCode(CodeBlock):
    fold: bool | Literal["show"] = False  # "show": it can be folded, and starts open
    summary: str = ""


class Printed(CodeBlock):
    language: str = ""
    stream: str  # stdout, stderr, error or result


class Chart(Node):
    """A Plotly figure, which only a browser can draw."""

    figure: dict[str, Any]
    alt: str
    script: str = "assets/charts.js"


class OnlyOn(Node):
    medium: Literal["screen", "paper"]


def either(screen: list[Node], paper: list[Node], place: Place) -> list[Node]:
    return [
        OnlyOn(place=place, medium="screen", children=screen),
        OnlyOn(place=place, medium="paper", children=paper),
    ]


class Columns(Node):
    """Its children side by side, in as many rows as that takes."""

    count: int
    widths: tuple[float, ...] = ()  # in per cent; equal, if there are none


class Caption(Node):
    pass


class Captioned(Target):
    """A figure or a table of any content. Its last child is a `Caption`.

    One that lies within another of its kind is a part of that one, and has a letter.
    """

    letter: str = ""

    @property
    def parts(self) -> list["Captioned"]:
        return [one for one in self.find_all(Captioned) if one.kind == self.kind]
