"""Prose and made-up results to a book, without running any analysis."""

import html
import re
import textwrap

from eigenreport.document.compose import compose
from eigenreport.model.outcome import Outcome
from eigenreport.project.report_toml import from_toml
from eigenreport.storage.cache import Cache
from eigenreport.writers.data import data_files
from eigenreport.writers.html.site import site_files
from eigenreport.writers.pdf.files import pdf_files


def patch_of(colour):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 40"><defs><clipPath id="c">'
        '<rect width="200" height="40" /></clipPath></defs>'
        f'<rect width="200" height="40" fill="{colour}" clip-path="url(#c)" /></svg>'
    )


FIGURES = {colour: patch_of(colour) for colour in ("red", "lime", "blue")}
TABLE = {"columns": ["a", "b"], "rows": [[0, 0.0], [None, 2.5]], "length": 2, "csv": "a,b\n"}


def book_of(project, prose, values=None, settings="", **others):
    """The chapter `one`, and a chapter for each of the `others`."""
    chapters = {"one": prose} | others
    project.write(
        "report.toml",
        f"handouts = false\n{settings}\n" + "".join(f"[chapters.{n}]\n" for n in chapters),
    )
    for name, text in chapters.items():
        project.write(f"templates/{name}.md", textwrap.dedent(text))
    outcome = Outcome(values or {}, {"t": TABLE}, FIGURES)
    described = from_toml(project.folder / "report.toml", {})
    return compose(described, dict.fromkeys(chapters, outcome), Cache(None))


def site_of(book):
    return dict(site_files(book, data_files(book), with_pdf=False))


def article_of(book, page="one"):
    return re.search(r"(?s)<article.*</article>", site_of(book)[f"{page}.html"].decode())[0]


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def print_all(jobs):
    return {name: job() for name, job in jobs.items()}


def pdf_of(book, print_all=print_all):
    path = book.project.root / "report.pdf"
    path.write_bytes(pdf_files(book, print_all)[0]["report.pdf"])
    return path
