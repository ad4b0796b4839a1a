"""The files of the site: its pages, the whole report as one page, and the data behind them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from ...document.book import Book, Page
from ..assets import common_files
from ..data import table_file
from ..opening import without_teaser
from ..output import Output
from .names import names_index
from .parcels import browsable, fitting, parcel_files, parcel_script
from .scripts import script_of
from .search import search_index

ROOM_FOR_TABLES = 10_000_000  # bytes of report.html; mail adds a third, and often stops at 20 MB


@dataclass
class ScreenOutput(Output):
    parcels: Collection[str] = ()  # the tables that its script can open

    def tables_of(self, page: Page) -> dict[str, int]:
        """The file and the length of each."""
        tables = self.book.outcomes[page.name].tables if page.name in self.book.outcomes else {}
        return {table_file(page.name, name): table["length"] for name, table in tables.items()}


class Site(Mapping[str, bytes]):
    """Each file is made when it is first asked for, so a preview shows one page before the rest."""

    def __init__(self, ready: dict[str, bytes], makers: dict[str, Callable[[], str]]) -> None:
        self._made, self._makers = ready, makers
        self._names = dict.fromkeys([*makers, *ready])

    def __getitem__(self, name: str) -> bytes:
        if name not in self._made:
            self._made[name] = self._makers[name]().encode()
        return self._made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def site_files(book: Book, data: dict[str, bytes], with_pdf: bool) -> Site:
    book = without_teaser(book)
    files, tables = common_files(book) | data, browsable(book, book.pages)
    script, index = cache(partial(script_of, book)), cache(partial(search_index, book))
    names = cache(partial(names_index, book))

    @cache
    def page_html(page: Page) -> str:
        output = on_screen(book, "site", [page], files, tables)
        return output.render("layout/page.html", pdf=with_pdf)

    def one_page() -> str:
        mailed = fitting(tables, ROOM_FOR_TABLES)
        whole_script = script() + index() + parcel_script(mailed, partial(names, frozenset(mailed)))
        output = on_screen(book, "single", book.pages, files, mailed)
        return output.render("layout/page.html", pdf=False, script=whole_script)

    def stylesheet() -> str:
        sheet = on_screen(book, "site", [], files).render("style/screen.css")
        return sheet.replace("(assets/", "(")  # it lies beside the fonts

    pages = {"index": book.pages[0]} | {page.name: page for page in book.pages}
    makers: dict[str, Callable[[], str]] = {
        "assets/site.css": stylesheet,
        "assets/site.js": script,
        **{f"{name}.html": partial(page_html, page) for name, page in pages.items()},
        "report.html": one_page,
        "assets/search-index.js": index,
        **parcel_files(tables, partial(names, frozenset(tables))),
    }
    return Site(dict(files), makers)


def on_screen(
    book: Book,
    medium: Literal["site", "single"],
    pages: list[Page],
    files: dict[str, bytes],
    parcels: Collection[str] = (),
) -> ScreenOutput:
    return ScreenOutput(book, medium, pages, files, parcels=parcels)
