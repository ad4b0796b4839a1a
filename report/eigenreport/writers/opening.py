"""A report of one chapter opens on that chapter."""

from dataclasses import replace

from ..document import nodes
from ..document.book import Book
from ..project.config import Settings
from ..project.templates import BUNDLED_TEMPLATES


def has_teaser(book: Book) -> bool:
    """Our own opening page would only repeat the chapter's first lines. An author's is kept."""
    return len(book.chapters) == 1 and book.pages[0].path == BUNDLED_TEMPLATES / "index.md"


def without_teaser(book: Book) -> Book:
    """What the opening page said of the report, such as its author, heads the chapter instead."""
    if not has_teaser(book):
        return book
    teaser, chapter, *rest = book.pages
    repeated = nodes.Heading | nodes.Overview
    credits = [node for node in teaser.tree.children if not isinstance(node, repeated)]
    content, above = list(chapter.tree.children), teaser.heading
    if above.text not in (chapter.heading.text, Settings.title):
        # Our chapter's title names only the method, so the study's takes its place.
        if chapter.path.is_relative_to(BUNDLED_TEMPLATES) and chapter.heading in content:
            retitled = replace(chapter.heading, children=above.children, text=above.text)
            content[content.index(chapter.heading)], above = retitled, chapter.heading
        credits.insert(0, nodes.Paragraph(place=above.place, children=above.children))
    if credits:
        content.insert(0, nodes.Div(place=above.place, classes=("masthead",), children=credits))
    chapter = replace(chapter, tree=replace(chapter.tree, children=content))
    return replace(book, pages=[chapter, *rest])
