"""Binds a long book from pieces that were printed apart, so that an edit reprints only its own.

A piece is one chapter, without page numbers. It knows nothing of the others, and links to any place
by a made-up address. Binding joins the pages, their tags and their bookmarks, and numbers them.
"""

import io
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from ...storage.cache import digest
from . import fonts
from .printer import Printed, saved
from .tags import tag_links

ELSEWHERE = "place:"  # and then an anchor


def page_numbers(pieces: Sequence[bytes]) -> tuple[dict[str, int], int]:
    """The page that each anchor will be on, and the number of pages."""
    import pikepdf

    page_of, count = dict[str, int](), 0
    for piece in pieces:
        with pikepdf.open(io.BytesIO(piece)) as pdf:
            numbers = {page.objgen: n for n, page in enumerate(pdf.pages, count + 1)}
            for anchor, place in _places(pdf).items():
                page_of.setdefault(anchor, numbers[place[0].objgen])
            count += len(numbers)
    return page_of, count


@dataclass(frozen=True)
class Binding:
    front: bytes  # the title and the contents, which are numbered i, ii, …
    pieces: Sequence[bytes]
    folios: bytes

    @property
    def key(self) -> str:
        return digest(self.front, *self.pieces, self.folios)

    def __call__(self) -> Printed:
        import pikepdf

        with ExitStack() as stack:
            front, folios, *pieces = (
                stack.enter_context(pikepdf.open(io.BytesIO(one)))
                for one in (self.front, self.folios, *self.pieces)
            )
            _bind(front, pieces, folios)
            return saved(front), []


def _bind(book: Any, pieces: list[Any], folios: Any) -> None:
    import pikepdf

    fonts.use_standard_encoding(book.pages[0].Resources)
    fonts.rename_subsets(folios.pages[0].Resources, "folios")
    tag_links(book)
    front_length, places = len(book.pages), _places(book)
    for piece in pieces:
        _add_pages_and_tags(book, piece)
        _add_bookmarks(book, piece)
        for anchor, place in _places(piece).items():
            places.setdefault(anchor, book.copy_foreign(piece.make_indirect(place)))
    names = pikepdf.NameTree.new(book)
    for anchor in sorted(places):
        names[anchor] = places[anchor]
    book.Root.Names = {"/Dests": names.obj}
    pages = list(book.pages)
    for page in pages:
        _point_links(page, places)
    for number, (page, folio) in enumerate(zip(pages[front_length:], folios.pages, strict=False)):
        page.Resources.XObject[f"/Folio{number}"] = book.copy_foreign(folio.as_form_xobject())
        page.contents_add(b"q /Artifact BMC /Folio%d Do EMC Q\n" % number, prepend=True)
    roman, arabic = {"/S": pikepdf.Name.r}, {"/S": pikepdf.Name.D}
    book.Root.PageLabels = {"/Nums": [0, roman, front_length, arabic]}


def _add_pages_and_tags(book: Any, piece: Any) -> None:
    """Pages and links find their tags by a key, so each piece's keys follow those before."""
    document, parents = book.Root.StructTreeRoot.K[0], book.Root.StructTreeRoot.ParentTree.Nums
    first_key = len(parents) // 2
    for page in piece.pages:
        page.StructParents += first_key
        for annotation in page.get("/Annots", ()):
            if "/StructParent" in annotation:
                annotation.StructParent += first_key
        book.pages.append(page)
    tags = book.copy_foreign(piece.Root.StructTreeRoot)
    for element in tags.K[0].K:
        element.P = document
        document.K.append(element)
    entries = list(tags.ParentTree.Nums)
    for key, entry in zip(entries[::2], entries[1::2], strict=True):
        parents.extend([first_key + key, entry])


def _add_bookmarks(book: Any, piece: Any) -> None:
    if "/Outlines" not in piece.Root:
        return
    added = book.copy_foreign(piece.Root.Outlines)
    if "/Outlines" not in book.Root:
        book.Root.Outlines = added
        return
    outlines, bookmark = book.Root.Outlines, added.First
    outlines.Last.Next, bookmark.Prev = bookmark, outlines.Last
    outlines.Last, outlines.Count = added.Last, outlines.Count + added.Count
    while bookmark is not None:
        bookmark.Parent, bookmark = outlines, bookmark.get("/Next")


def _point_links(page: Any, places: Collection[str]) -> None:
    for link in page.get("/Annots", ()):
        address = str(link.get("/A", {}).get("/URI", ""))
        if address.startswith(ELSEWHERE):
            del link.A
            link.Contents = anchor = unquote(address.removeprefix(ELSEWHERE))
            if anchor in places:  # what only the screen shows has no place
                link.Dest = anchor


def _places(pdf: Any) -> dict[str, Any]:
    import pikepdf

    names = pdf.Root.get("/Names", {})
    return dict(pikepdf.NameTree(pdf.make_indirect(names.Dests))) if "/Dests" in names else {}
