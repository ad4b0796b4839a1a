"""The PDFs of a book."""

from collections.abc import Callable, Mapping

from ...document import nodes
from ...document.book import Book
from . import printer
from .binding import Binding, page_numbers
from .figure_sheets import Mounting, stand_in_name
from .jobs import FOLIOS, FRONT, REPORT, Jobs, binding_jobs, print_jobs, sheet_page

Done = Mapping[str, printer.Printed]
DoAll = Callable[[Mapping[str, printer.Task]], Done]

MOUNTED = "mounted/"


def pdf_files(book: Book, do_all: DoAll) -> tuple[dict[str, bytes], list[str]]:
    """The PDFs by their names, and what the printer warned of.

    `do_all` calls each task in whichever process it likes, or recalls what that gave.
    """
    jobs = print_jobs(book)
    printed = dict(do_all(jobs.texts | jobs.sheets))
    tasks: dict[str, printer.Task] = {}
    if jobs.pieces:
        tasks |= binding_jobs(book, *page_numbers([printed[name][0] for name in jobs.pieces]))
    tasks |= {MOUNTED + name: _mounting(name, jobs, printed, book) for name in jobs.texts}
    done, pdfs = do_all(tasks), {}
    for name, figures in jobs.figures.items():
        pdfs[name], unmounted = done[MOUNTED + name]
        _refuse_lost(figures, unmounted, printed[name][1], REPORT if name in jobs.pieces else name)
    if jobs.pieces:
        printed[FRONT] = done[FRONT]
        binding = Binding(done[FRONT][0], [pdfs.pop(name) for name in jobs.pieces], done[FOLIOS][0])
        pdfs[REPORT] = do_all({"binding/book": binding})["binding/book"][0]
    return pdfs, printer.warnings(message for _, log in printed.values() for message in log)


def _mounting(name: str, jobs: Jobs, printed: Done, book: Book) -> Mounting:
    mounts = [sheet_page(figure, book) for figure in jobs.figures[name]]
    sheets = {sheet: printed[sheet][0] for sheet, _ in mounts}
    return Mounting(printed[name][0], mounts, sheets, name if name in jobs.pieces else "")


def _refuse_lost(
    figures: list[nodes.Figure], unmounted: list[str], log: list[str], pdf: str
) -> None:
    for number, figure in enumerate(figures):
        if (name := stand_in_name(number)) in unmounted and printer.HIDDEN + name not in log:
            raise figure.place.error(f"the figure '{figure.name}' could not be put in {pdf}.")
