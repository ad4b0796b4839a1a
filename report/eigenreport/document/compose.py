"""Puts the book together: the opening page, the chapters, the references and the colophon."""

import platform
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from typing import Any

from .. import __version__
from ..model.errors import ReportError
from ..model.outcome import Outcome
from ..project.config import OPENING, Chapter, Project, Provenance
from ..storage.cache import Cache
from ..storage.locations import is_bundled
from . import nodes
from .bibliography import add_references, read_works
from .book import Book, Page, cited_keys
from .cells.page import notebook_tree, publish_chart_script
from .chapter_numbers import chapter_number, part_title
from .jinja.expand import Prose
from .markdown.parser import parse
from .passes import (
    citations,
    conditions,
    directives,
    files,
    footnotes,
    formulas,
    numbering,
    open_tags,
    references,
    solutions,
    titles,
    unsupported,
)
from .templates import Templates
from .tex.typesetting import Typesetter

LIBRARIES = ("NumPy", "SciPy", "pandas", "scikit-image", "Matplotlib", "Jinja2", "WeasyPrint")


def compose(project: Project, outcomes: dict[str, Outcome], store: Cache) -> Book:
    templates = Templates(project.templates, store, project.settings.language)
    book = Book(project, dict(outcomes), templates)
    if not book.wording.knows_its_language:
        folder = f"templates/wording/{book.wording.language.tag}/"
        book.warnings.append(f"the fixed words stay English; translate them in {folder}.")
    _add_pages(book)
    typeset = Typesetter(store)
    maths = formulas.Formulas(typeset, book)
    trees = [
        (tree, page)
        for page in book.pages
        for tree in [page.tree, *(one for one in book.works.values() if one.page == page.name)]
    ]
    try:
        for tree, page in trees:
            maths.typeset_all(tree, page)
    finally:  # one slip must not cost all the others again
        typeset.save()
    for tree, page in trees:
        references.resolve(tree, page, book)
        citations.word_all(tree)
        files.publish(tree, page, book)
        publish_chart_script(tree, book)
    if logo := project.settings.logo:
        book.logo = files.publish_picture(logo.name, book.read(logo), book)
    return book


def _add_pages(book: Book) -> None:
    project = book.project
    about = {chapter.name: _about(chapter, book) for chapter in project.chapters}
    shared = {
        "report": project.settings,
        "chapters": about,
        "results": {name: outcome.values for name, outcome in book.outcomes.items()},
        "versions": _versions(),
    }
    if project.chapters[0].name != OPENING:
        book.pages.append(_page(book, OPENING, project.settings.opening, shared))
    for chapter in project.chapters:
        facts = about[chapter.name]
        own = {"chapter": facts} | {key: facts[key] for key in ("options", "notes", "findings")}
        book.pages.append(_page(book, chapter.name, chapter.prose, shared | own, chapter))
        facts["title"] = book.pages[-1].heading.text
    if project.chapters[0].name == OPENING and not project.has_own_title:
        titled = replace(project.settings, title=book.pages[0].heading.text)
        book.project, shared["report"] = replace(project, settings=titled), titled
    solutions.withhold_results(book)
    for chapter in project.chapters if book.withheld else ():
        about[chapter.name] |= _about(chapter, book)
    book.pages.append(_page(book, "about", "about.md", shared))
    if cited := cited_keys(book.pages):
        book.works = read_works(book, cited)
    if cited := cited & book.works.keys():
        home = _page_of_references(book, shared)
        for key in cited:
            book.works[key].page = home.name
            unsupported.name_all(book.works[key], True, book)


def _page_of_references(book: Book, variables: dict[str, Any]) -> Page:
    """The one that asks for the list; else a lone notebook, at its end; else one of its own."""
    if home := next(
        (one for one in book.pages if any(one.tree.find_all(nodes.Bibliography))), None
    ):
        return home
    if book.chapters == book.pages[:1]:
        add_references(book.pages[0], book)
        return book.pages[0]
    book.pages.insert(-1, _page(book, "references", "references.md", variables))
    return book.pages[-2]


def _page(
    book: Book, name: str, prose: str, variables: dict[str, Any], chapter: Chapter | None = None
) -> Page:
    template, templates = None, book.templates
    is_users = chapter and chapter.analysis and not is_bundled(chapter.analysis)
    if is_users and not book.outcomes[name].findings:
        templates = templates.of_format_1  # today's bundled prose needs findings; 0.1 had none
    if notebook := chapter and chapter.notebook:
        path, tree = notebook.path, notebook_tree(name, notebook, book)
    elif paths := templates.all_named(prose):
        template = Prose(templates, prose, name, variables)
        path, tree = paths[0], parse(template.expand())
    else:
        key = chapter.place("prose") if chapter else "opening"
        raise ReportError(f"{key}: the prose templates/{prose} does not exist.")

    solutions.settle(tree, name, book)
    number = chapter_number(chapter, tree, book) if chapter else ""
    page = Page(name, number, chapter is not None, path, tree, template=template)
    if chapter:
        page.part, page.opens_part = part_title(chapter, book), chapter.opens_part
    title = titles.add_title(page, chapter.title if chapter else "")
    if tree.metadata:  # whose words have only now joined the tree
        solutions.settle(tree, name, book)
    conditions.fill_shortcodes(tree, book)
    unsupported.name_all(tree, page.is_template, book)
    if not page.is_template:
        open_tags.close_all(tree)
    footnotes.gather(page)
    directives.carry_out(page, book)
    numbering.number(page, title, book)
    solutions.mark_edition(page, book)
    return page


def _about(chapter: Chapter, book: Book) -> dict[str, Any]:
    """What prose may know of a chapter besides its values."""
    outcome, sources = book.outcomes[chapter.name], book.project.sources
    inputs = [
        {"name": name, "sha256": sha, "source": sources.get(name, Provenance())}
        for name, sha in outcome.inputs
    ]
    return {
        "name": chapter.name,
        "analysis": chapter.analysis and chapter.analysis.stem,
        "notebook": chapter.notebook
        and {
            "file": chapter.prose,
            "ran": bool(chapter.notebook.steps),
            "has_cells": bool(chapter.notebook.cells),
        },
        "inputs": inputs,
        "simulated": book.is_simulated(chapter.name),
        "tables": outcome.tables,
        "widgets": outcome.widgets,
        "options": outcome.options,
        "notes": [book.wording(note) for note in outcome.notes],
        "findings": [book.wording(finding) for finding in outcome.findings],
    }


@cache
def _versions() -> dict[str, str]:
    own = {"eigenreport": __version__, "Python": platform.python_version()}
    return own | {library: version(library) for library in LIBRARIES}
