"""Figures for paper. A chapter's are printed once, as a sheet, and mounted in each PDF.

Figures take WeasyPrint as long as all the text does. On a sheet they are printed on another core,
serve both the book and the handout, and are not printed again when the prose changes. In the text
a blank image stands in for each, and carries its size, its alt text and its tag.
"""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from xml.etree import ElementTree

from ...storage.cache import digest
from . import fonts
from .printer import Printed, saved
from .tags import name_headers_apart, tag_links, tag_list_bodies

SVG = "{http://www.w3.org/2000/svg}"
FIRST_STAND_IN_WIDTH = 1001  # stand-ins are one pixel high, and known by their width

Mount = tuple[str, int]  # a chapter's sheet, and a page of it


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float
    angle: float
    size: str
    anchor: str
    colour: str
    bold: bool


@lru_cache(maxsize=256)
def size_of(svg: str) -> tuple[float, float]:
    """Width and height in points."""
    _, _, width, height = ElementTree.fromstring(svg).attrib["viewBox"].split()
    return float(width), float(height)


@lru_cache(maxsize=256)
def lift_labels(svg: str) -> tuple[str, list[Label]]:
    """A figure's shapes, and its text, which is then set as HTML on top of them.

    WeasyPrint sets SVG text letter by letter, which is slow and loses kerning and shaping.
    """
    picture, labels = ElementTree.fromstring(svg), []
    for text in picture.findall(f"{SVG}text[@class='label']"):
        x, y, angle = map(float, re.findall(r"-?[\d.]+", text.attrib["transform"]))
        look = text.attrib["font-size"], text.get("text-anchor", "start"), text.get("fill", "#000")
        labels.append(Label(text.text or "", x, y, angle, *look, "font-weight" in text.attrib))
        picture.remove(text)
    return ElementTree.tostring(picture, encoding="unicode"), labels


def stand_in_name(number: int) -> str:
    return f"stand-ins/{number}"


def stand_in(number: int) -> bytes:
    """A blank image, as a binary PGM."""
    width = FIRST_STAND_IN_WIDTH + number
    return b"P5 %d 1 255 " % width + b"\xff" * width


@dataclass(frozen=True)
class Mounting:
    """Puts the figure `mounts[n]` in place of stand-in n, and logs each that it could not."""

    text: bytes
    mounts: Sequence[Mount] = ()
    sheets: Mapping[str, bytes] = field(default_factory=dict)
    piece: str = ""  # its name, if the text is to be bound with others

    @property
    def key(self) -> str:
        return digest(self.text, self.mounts, self.piece, *self.sheets.values())

    def __call__(self) -> Printed:
        import pikepdf

        with ExitStack() as stack:
            pdf, *opened = (
                stack.enter_context(pikepdf.open(io.BytesIO(one)))
                for one in (self.text, *self.sheets.values())
            )
            mounted = self._mount(pdf, dict(zip(self.sheets, opened, strict=True)))
            fonts.use_standard_encoding(pdf.pages[0].Resources)
            tag_links(pdf)
            tag_list_bodies(pdf)
            if self.piece:
                fonts.rename_subsets(pdf.pages[0].Resources, self.piece)
                name_headers_apart(pdf, self.piece)
            lost = (number for number in range(len(self.mounts)) if number not in mounted)
            return saved(pdf), list(map(stand_in_name, lost))

    def _mount(self, pdf: Any, sheets: Mapping[str, Any]) -> set[int]:
        resources, mounted = pdf.pages[0].Resources, set()  # shared by all pages
        for pictures, key, number in list(_stand_ins(resources, len(self.mounts))):
            sheet, page = self.mounts[number]
            if page >= len(sheets[sheet].pages):
                continue
            figure = pdf.copy_foreign(sheets[sheet].pages[page].as_form_xobject())
            _, _, width, height = map(float, figure.BBox)
            figure.Matrix = [1 / width, 0, 0, 1 / height, 0, 0]  # an image fills a unit square
            pictures[key] = figure
            fonts.rename_subsets(figure.Resources, f"sheets/{sheet}")
            fonts.use_standard_encoding(figure.Resources)
            mounted.add(number)
        return mounted


def _stand_ins(resources: Any, count: int) -> Iterator[tuple[Any, str, int]]:
    """Each with the dictionary that holds it, its key there, and its number."""
    pictures = resources.get("/XObject", {})
    for key, picture in sorted(pictures.items()):
        number = int(picture.get("/Width", 0)) - FIRST_STAND_IN_WIDTH
        if picture.get("/Height") == 1 and 0 <= number < count:
            yield pictures, key, number
        elif "/Resources" in picture:  # a group, as when a style makes a figure translucent
            yield from _stand_ins(picture.Resources, count)
