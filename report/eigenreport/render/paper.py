"""Sets the book and its handouts for paper, ready for the printer."""

import re
from dataclasses import dataclass
from functools import lru_cache
from xml.etree import ElementTree

from .book import Book
from .edition import Edition, common_files
from .parts import Page, Table
from .printer import Job

SVG = "{http://www.w3.org/2000/svg}"
TEXT_WIDTH = 440  # points; the stylesheet's margins leave this much on either paper
TEXT_HEIGHT = 560
TABLE_SIZES = (8.5, 7.5, 6.5)  # points, in order of preference


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float
    angle: float
    size: float
    anchor: str
    colour: str
    bold: bool


@dataclass(frozen=True)
class Drawing:
    """A figure whose text is lifted out, to be set as HTML over its shapes.

    WeasyPrint sets SVG text letter by letter, which is slow and loses kerning and shaping.
    """

    shapes: str
    width: float
    height: float
    labels: tuple[Label, ...]


def print_jobs(book: Book) -> dict[str, Job]:
    """The book first, then a handout for each chapter."""
    # With one chapter, the opening page would only repeat the chapter's first lines.
    repeats = len(book.chapters) == 1 and book.report.settings.opening == "index.md"
    jobs = {"report.pdf": _job(book, book.pages[repeats:], is_handout=False)}
    if book.report.settings.handouts:
        for page in book.chapters:
            jobs[f"handouts/{page.name}.pdf"] = _job(book, [page], is_handout=True)
    return jobs


def _job(book: Book, pages: list[Page], is_handout: bool) -> Job:
    book.templates.layout.globals.update(drawing=drawing, fit_table=fit_table)
    edition = Edition(book, "print", pages, common_files(book))
    html = edition.render("layout/print.html", is_handout=is_handout)
    return Job(html, {name: edition.files[name] for name in sorted(edition.used)})


@lru_cache(maxsize=128)
def drawing(svg: str, most_width: float = TEXT_WIDTH, most_height: float = TEXT_HEIGHT) -> Drawing:
    root = ElementTree.fromstring(svg)
    width, height = map(float, root.attrib["viewBox"].split()[2:])
    scale = min(1, most_width / width, most_height / height)
    labels = []
    for text in root.findall(f"{SVG}text[@class='label']"):
        x, y, angle = map(float, re.findall(r"-?[\d.]+", text.attrib["transform"]))
        size = float(text.attrib["font-size"])
        x, y, size = (round(scale * length, 2) for length in (x, y, size))
        look = (
            text.get("text-anchor", "start"),
            text.get("fill", "#000"),
            "font-weight" in text.attrib,
        )
        labels.append(Label(text.text or "", x, y, angle, size, *look))
    shapes = re.sub(r'<text class="label".*?</text>', "", svg, flags=re.S)
    return Drawing(shapes, round(scale * width, 2), round(scale * height, 2), tuple(labels))


def fit_table(table: Table) -> tuple[float, list[list[int]]]:
    """The largest type that fits, and the columns in bands if even the smallest does not."""
    widths = [_width(table, column) for column in range(len(table.header))]
    for size in TABLE_SIZES:
        if sum(widths) * size <= TEXT_WIDTH:
            return size, [list(range(len(widths)))]
    size, bands = TABLE_SIZES[1], [[0]]
    for column in range(1, len(widths)):
        if len(bands[-1]) > 1 and sum(widths[c] for c in [*bands[-1], column]) * size > TEXT_WIDTH:
            bands.append([0])
        bands[-1].append(column)
    return size, bands


def _width(table: Table, column: int) -> float:
    """In em, about: numbers and words stay whole, and a very long word may break."""
    words = [word for row in [table.header, *table.rows] for word in row[column].split()]
    return 0.62 * min(max(map(len, words), default=1), 24) + 1.1
