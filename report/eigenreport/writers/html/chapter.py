"""One chapter as a document that needs no other file, for a frame in a notebook."""

from ...document.book import Book, Page
from ..assets import common_files
from ..data import table_files
from .names import names_index
from .parcels import browsable, fitting, parcel_script
from .scripts import script_of
from .site import on_screen

ROOM_FOR_TABLES = 1_000_000  # bytes; the frame is saved with the notebook


def chapter_html(book: Book, page: Page) -> str:
    tables = fitting(browsable(book, [page]), ROOM_FOR_TABLES)
    output = on_screen(book, "single", [page], common_files(book) | table_files(book), tables)
    script = script_of(book) + parcel_script(tables, lambda: names_index(book, tables))
    return output.render("layout/chapter.html", script=script)
