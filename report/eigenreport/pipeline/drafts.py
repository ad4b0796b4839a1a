"""From the chapters' outcomes to the pages and PDFs, and from there to the site."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from ..document.book import Book
from ..document.compose import compose
from ..model.errors import ReportError
from ..model.log import log
from ..model.outcome import Outcome
from ..project.config import Project
from ..storage.states import Dependencies
from ..writers.data import data_files
from ..writers.html.site import site_files
from ..writers.pdf import library
from ..writers.pdf.files import pdf_files
from .messages import Message, messages
from .printing import OtherWork, press
from .processes.interrupts import uninterrupted
from .publishing.editions import refuse_students_site, teachers_marks
from .publishing.origin import Origin
from .publishing.publish import publish


@dataclass(frozen=True)
class Draft:
    """A report that is written, and can be made into pages and PDFs."""

    book: Book
    with_pdf: bool
    messages: list[Message]
    of_analyses: Sequence[Dependencies]

    @property
    def dependencies(self) -> list[Dependencies]:
        prose = self.book.reads | self.book.templates.reads
        return [*self.of_analyses, {"content": prose}]


def deliver(draft: Draft, in_workers: bool = True) -> tuple[dict[str, str], list[Message]]:
    """Publish the pages and the PDFs. Returns the site's digests, and the printer's warnings."""
    project, pages = draft.book.project, cache(lambda: dict(web_files(draft)))
    pdfs, warnings = print_pdfs(draft, in_workers, pages) if draft.with_pdf else ({}, [])
    if project.settings.only != "html" and not draft.with_pdf:
        if project.settings.only is None:
            publish_draft(draft, pages())
        raise ReportError(library.how_to_install(site_is_built=project.settings.only is None))
    return publish_draft(draft, pages() | pdfs), warnings


def draft_of(
    project: Project, outcomes: dict[str, Outcome], dependencies: Sequence[Dependencies] = ()
) -> Draft:
    book = compose(_titled(project, outcomes), outcomes, project.cache)
    return Draft(book, can_print(project), messages(book), dependencies)


def web_files(draft: Draft) -> Mapping[str, bytes]:
    data = data_files(draft.book)
    only_pdf = draft.book.project.settings.only == "pdf"
    return data if only_pdf else site_files(draft.book, data, draft.with_pdf)


def print_pdfs(
    draft: Draft, in_workers: bool = True, meanwhile: OtherWork = None
) -> tuple[dict[str, bytes], list[Message]]:
    """The PDFs, and what the printer warned of."""
    log.info("Printing the PDFs")
    with press(draft.book.project.cache, in_workers, meanwhile) as printing:
        pdfs, warnings = pdf_files(draft.book, printing.do_all)
    for warning in warnings:
        log.warning(warning)
    return pdfs, [(logging.WARNING, warning) for warning in warnings]


def publish_draft(draft: Draft, files: Mapping[str, bytes]) -> dict[str, str]:
    project = draft.book.project
    refuse_students_site(project)
    files = {**files, **teachers_marks(project)}
    aspects = "content", "signature"
    inputs = [path for step in draft.dependencies for one in aspects for path in step.get(one, ())]
    origin, may_replace = Origin.of(project), project.settings.replace
    return publish(files, project.out, origin, inputs=inputs, replace=may_replace)


def can_print(project: Project) -> bool:
    """Loads WeasyPrint, which is best done while the analyses run."""
    with uninterrupted():  # compiled modules abort if they are interrupted as they load
        return project.settings.only != "html" and library.is_available()


def _titled(project: Project, outcomes: Mapping[str, Outcome]) -> Project:
    title = outcomes[project.chapters[0].name].values.get("study_title")
    if project.has_own_title or not title:
        return project
    return replace(project, settings=replace(project.settings, title=title))
