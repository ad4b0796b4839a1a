"""The search index. It is a script, since a page opened from file:// may not fetch JSON."""

from collections.abc import Iterator

from ...document import nodes
from ...document.book import Book, Page
from ...document.plain_text import plain_text
from ..svg import words_in
from .scripts import as_script

_HOLDERS = (nodes.Div, nodes.Callout, nodes.Summary, nodes.Quote, nodes.Theorem)


def search_index(book: Book) -> str:
    """One entry for each heading, figure and table: page, anchor, section and text."""
    entries = [[page.name, *entry] for page in book.pages for entry in _entries(page, book)]
    return f"window.searchIndex = {as_script(entries)};\n"


def _entries(page: Page, book: Book) -> list[tuple[str, str, str]]:
    title = ""
    passages: list[tuple[str, str, list[nodes.Node]]] = [(page.heading.anchor, title, [])]
    for block in _blocks(page.tree, book):
        if isinstance(block, nodes.Heading) and block.level <= 3:
            title = f"{block.number} {block.text}".strip()
            passages.append((block.anchor, title, []))
        elif isinstance(block, nodes.Figure | nodes.DataTable) or (
            isinstance(block, nodes.Captioned) and block.name
        ):
            passages.append((block.anchor, title, [block]))
        else:
            passages[-1][2].append(block)
    entries = ((anchor, title, _text(blocks)) for anchor, title, blocks in passages)
    return [(anchor, title, text) for anchor, title, text in entries if title or text]


def _text(blocks: list[nodes.Node]) -> str:
    drawn = (one.svg for one in blocks if isinstance(one, nodes.Figure) and one.svg)
    return " · ".join([plain_text(blocks), *(word for svg in drawn for word in words_in(svg))])


def _blocks(holder: nodes.Node, book: Book) -> Iterator[nodes.Node]:
    """The overview is left out: it only repeats what the chapters say."""
    for node in holder.children:
        if isinstance(node, _HOLDERS):
            yield from _blocks(node, book)
        elif isinstance(node, nodes.Bibliography):
            yield from book.cited(book.pages)
        else:
            yield node
