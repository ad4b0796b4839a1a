"""Sets the book, its handouts and their figures for paper, ready for the printer."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import quote

from ...document import nodes
from ...document.book import Book, Page
from ...document.passes.open_tags import refuse_deep
from ...document.plain_text import plain_text
from ...project.templates import BUNDLED_TEMPLATES
from ...storage.cache import digest
from ..assets import common_files, media_type
from ..opening import has_teaser
from ..output import Output
from .binding import ELSEWHERE
from .colours import legible, without_palette
from .figure_sheets import Mount, lift_labels, size_of, stand_in, stand_in_name
from .printer import Job
from .tables import TEXT_WIDTH, fit_columns, fits_as_it_is

TEXT_HEIGHT = 560  # points
MOST_CHAPTERS_AT_ONCE = 6
FOLIOS_AT_ONCE = 50  # so that a page more or less seldom needs new ones
REPORT, FRONT, FOLIOS = "report.pdf", "binding/front", "binding/folios"
_ON_PAPER = (
    "layout/print*",
    "layout/nodes/*",
    "style/print.css",
    "style/print/*",
    "style/custom.css",
)


@dataclass(frozen=True)
class Jobs:
    texts: dict[str, Job]  # by the PDF's name or the piece's, the book first
    figures: dict[str, list[nodes.Figure]]  # of each text, in the order of their stand-ins
    sheets: dict[str, Job]  # by chapter
    pieces: list[str]  # the texts that report.pdf is bound from; none if it is printed whole


def print_jobs(book: Book) -> Jobs:
    book.templates.layout.globals.update(
        fit_table=lambda table: fit_columns([table.header, *table.rows]),
        size_of=size_of,
        lift_labels=lift_labels,
    )
    for page in book.pages:
        refuse_deep(page.tree)
    book = _in_legible_accent(book)
    pieces = {f"pieces/{page.name}": [page] for page in book.pages} if _is_long(book) else {}
    documents = pieces or {REPORT: book.pages[has_teaser(book) :]}
    if book.project.settings.handouts and len(book.chapters) > 1:
        documents = documents | {f"handouts/{page.name}.pdf": [page] for page in book.chapters}

    files, jobs = common_files(book), Jobs({}, {}, {}, list(pieces))
    for name, pages in documents.items():
        output = PaperOutput(book, "print", pages, files, is_piece=name in pieces)
        jobs.texts[name] = output.job("layout/print.html", is_handout=name.startswith("handouts/"))
        jobs.figures[name] = output.figures
    for page in book.chapters:
        if figures := _drawn(page):
            output = PaperOutput(book, "print", [page], files)
            layout = "layout/figure-sheet.html"
            jobs.sheets[page.name] = output.job(layout, tagged=False, figures=figures)
    return jobs


def binding_jobs(book: Book, page_of: Mapping[str, int], length: int) -> dict[str, Job]:
    """What can be printed only once the pieces are: the contents, and the page numbers."""
    book = _in_legible_accent(book)
    front, folios = (
        PaperOutput(book, "print", [], common_files(book), is_piece=True) for _ in range(2)
    )
    count = math.ceil(length / FOLIOS_AT_ONCE) * FOLIOS_AT_ONCE
    return {
        FRONT: front.job("layout/print.html", is_handout=False, page_of=page_of),
        FOLIOS: folios.job("layout/folios.html", tagged=False, count=count),
    }


def _is_long(book: Book) -> bool:
    """An author's own styles and layouts may count pages, or link, across the whole book."""
    names = (name for pattern in _ON_PAPER for name in book.templates.matching(pattern))
    return len(book.chapters) > MOST_CHAPTERS_AT_ONCE and all(
        book.templates.all_named(name)[0].is_relative_to(BUNDLED_TEMPLATES) for name in names
    )


def sheet_page(figure: nodes.Figure, book: Book) -> Mount:
    page = next(page for page in book.pages if page.name == figure.page)
    return page.name, _drawn(page).index(figure)


@dataclass
class PaperOutput(Output):
    figures: list[nodes.Figure] = field(default_factory=list)
    is_piece: bool = False  # of a book that is bound afterwards

    def job(self, template: str, tagged: bool = True, **variables: object) -> Job:
        html = self.render(template, **variables)
        files = {name: self.files[name] for name in sorted(self.used)}
        for name in (name for name in files if media_type(name) == "image/png"):
            files[name] = without_palette(files[name])
        return Job(html, files, tagged)

    def holds(self, target: nodes.Target) -> bool:
        return self.is_piece or super().holds(target)

    def href(self, target: nodes.Target) -> str:
        return self._within_the_book(super().href(target))

    def footnote_address(self, note: nodes.Footnote) -> str:
        return self._within_the_book(super().footnote_address(note))

    def _within_the_book(self, address: str) -> str:
        return ELSEWHERE + quote(address.removeprefix("#")) if self.is_piece else address

    def picture(self, svg: str) -> str:
        """The address of an SVG picture that is no file of the site."""
        name = f"pictures/{digest(svg)[:16]}.svg"
        self.files[name] = svg.encode()
        return self.url(name)

    def stand_in(
        self, figure: nodes.Figure, most_width: float = TEXT_WIDTH, most_height: float = TEXT_HEIGHT
    ) -> tuple[str, float, float]:
        """The address and the size of the image that holds a figure's place."""
        if figure not in self.figures:
            self.figures.append(figure)
        number = self.figures.index(figure)
        self.files[stand_in_name(number)] = stand_in(number)
        width, height = size_of(figure.svg or "")
        scale = min(1, most_width / width, most_height / height)
        return self.url(stand_in_name(number)), round(scale * width, 2), round(scale * height, 2)

    def callout(self, box: nodes.Callout, is_folded: bool | None) -> str:
        return super().callout(box, None)  # paper does not unfold

    def table(self, table: nodes.Table) -> str:
        """Paper does not scroll, so a wide table is set as a computed one is."""
        rows = [[plain_text(cell.children) for cell in row.children] for row in table.children]
        if fits_as_it_is(rows):
            return super().table(table)
        size, bands = fit_columns(rows)
        html = ""
        for widths in bands:
            columns = "".join(f'<col style="width:{width}em">' for width in widths.values())
            style = f"font-size:{size}pt;width:{sum(widths.values()):.1f}em"
            html += f'<table style="{style}">{columns}{self.rows(table, list(widths))}</table>'
        return f'<div class="table">{html}</div>\n'

    @property
    def has_raw_tables(self) -> bool:
        tags = (tag for page in self.pages for tag in page.tree.find_all(nodes.RawTag))
        return any(tag.tag == "table" for tag in tags)

    def raw_tag(self, node: nodes.RawTag) -> str:
        """An author's own table cannot be measured, so the stylesheet must be able to tell it."""
        if node.tag == "table":
            node = replace(node, attributes=node.attributes | {"data-raw": None})
        return super().raw_tag(node)


def _in_legible_accent(book: Book) -> Book:
    settings = replace(book.project.settings, accent=legible(book.project.settings.accent))
    return replace(book, project=replace(book.project, settings=settings))


def _drawn(page: Page) -> list[nodes.Figure]:
    return [figure for figure in page.figures if figure.svg]
