"""Finds what each reference, and each link between pages, points at."""

import os
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from ...model.errors import suggestion
from .. import nodes
from ..bibliography import bib_files
from ..book import Book, Page
from .numbering import slug, word_for


def resolve(tree: nodes.Node, page: Page, book: Book) -> None:
    known: dict[str, dict[str, nodes.Target]] = {"cite": dict(book.works)}

    @cache
    def grouped() -> set[nodes.Node]:
        return {one for group in tree.find_all(nodes.Brackets) for one in group.children}

    def complete(reference: nodes.Reference) -> list[nodes.Node]:
        kind, name = reference.kind, reference.name
        if kind not in known:
            known[kind] = _names(kind, page, book)
        reference.target = known[kind].get(name) or book.works.get(reference.written[1:])
        if reference.target:
            return [reference]
        words = _in_place_of(reference, known[kind], reference in grouped(), page, book)
        return [nodes.Text(place=reference.place, text=words)]

    tree.replace_all(nodes.Reference, complete)


def _in_place_of(
    reference: nodes.Reference, known: Iterable[str], is_grouped: bool, page: Page, book: Book
) -> str:
    kind, name, written = reference.kind, reference.name, reference.written
    if any((kind, name.rpartition("/")[2]) in one.targets for one in book.withheld.values()):
        return book.wording.word("document.in_teachers_edition", word=word_for(kind, book))
    is_sure = kind != "cite" or written.startswith("@cite:")
    has_bibliography = not is_sure and bool(bib_files(book))
    if not (is_sure or is_grouped or has_bibliography):
        return written  # a decorator, or somebody's handle
    advice = suggestion(name, known, otherwise=None if page.is_template and is_sure else "")
    cause = f"{written} refers to nothing. {advice}".strip()
    if page.is_template and (is_sure or (is_grouped and has_bibliography)):
        raise reference.place.error(cause)
    book.warn(reference.place, cause)
    return f"{word_for(kind, book)} “{name}”" if kind != "cite" else written


def _names(kind: str, here: Page, book: Book) -> dict[str, nodes.Target]:
    """A name means this page's target, else a chapter, else the only one in the report."""
    targets = [one for page in book.pages for one in page.targets.values() if one.kind == kind]
    uses = Counter(one.name for one in targets)
    named = [one for one in targets if getattr(one, "is_named", False) and one.name]
    by_author = Counter(one.name for one in named)
    return {
        **{
            page.title_name: page.heading
            for page in book.pages
            if page.title_name and kind == "sec"
        },
        **{alias: one for one in targets for alias in getattr(one, "aliases", ())},
        **{one.name: one for one in targets if one.name and uses[one.name] == 1},
        **{one.name: one for one in named if by_author[one.name] == 1},
        **{f"{one.page}/{one.name}".rstrip("/"): one for one in targets},
        **{one.name: one for one in targets if one.name and one.page == here.name},
    }


def linked_target(address: str, here: Page, book: Book) -> nodes.Target | None:
    """What `other.md#name`, `other.html` or `#name` means, if that is a place in the report."""
    path, _, fragment = map(unquote, address.partition("#"))
    if not (page := _linked_page(path, here, book) if path else here):
        return None
    if not fragment:
        return page.heading
    return _by_fragment(page).get(fragment) or _by_fragment(page).get(slug(fragment))


@lru_cache(maxsize=8)
def _by_fragment(page: Page) -> dict[str, nodes.Target]:
    named = {slug(section.text): section for section in reversed(page.sections)} | {
        name: one
        for one in page.targets.values()
        for name in (one.name, f"{one.kind}-{one.name}", one.anchor)
    }
    return named | dict.fromkeys((page.title_name, f"sec-{page.title_name}"), page.heading)


def _linked_page(path: str, here: Page, book: Book) -> Page | None:
    name = PurePosixPath(path)
    folder = book.project.root if name.is_absolute() else here.path.parent
    beside = Path(os.path.normpath(folder / path.lstrip("/")))
    by_file = (page for page in book.pages if page.path == beside)
    by_name = (page for page in book.pages if str(name) in (f"{page.name}.md", f"{page.name}.html"))
    return next(by_file, None) or next(by_name, None)
