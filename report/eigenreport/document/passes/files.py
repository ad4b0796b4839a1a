"""Publishes the author's own files: those that the prose shows as images, or links to."""

import io
import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import unquote

from ...model.errors import ReportError
from ...notebooks.reading import SUFFIXES
from ...storage.cache import ABSENT
from ...storage.places import Place
from .. import nodes
from ..book import Book, Page
from .references import linked_target

_OUTSIDE = re.compile(r"[a-z][a-z\d+.-]+:|//", re.I)
_REMOTE = re.compile(r"(https?:)?//", re.I)
_ADDRESS_ATTRIBUTES = ("href", "src", "data", "poster")
_BROWSER_FORMATS = ("PNG", "JPEG", "MPO", "GIF", "WEBP", "AVIF")


def publish(tree: nodes.Node, page: Page, book: Book) -> None:
    def complete(node: nodes.Node) -> list[nodes.Node]:
        try:
            if isinstance(node, nodes.Image):
                node.file = _image(node, page, book)
            elif isinstance(node, nodes.Link):
                _follow(node, page, book)
            elif isinstance(node, nodes.RawTag):
                _follow_attributes(node, page, book)
        except (ReportError, OSError) as error:
            if page.is_template:
                raise node.place.error(error) from None
            return _in_place_of(node, str(error), book)
        return [node]

    tree.replace_all((nodes.Image, nodes.Link, nodes.RawTag), complete)


def _in_place_of(node: nodes.Node, cause: str, book: Book) -> list[nodes.Node]:
    """A notebook is built as it is, as Jupyter shows it: a dead link leaves its words."""
    if not isinstance(node, nodes.Image):
        book.warn(node.place, cause)
        return node.children
    place, is_remote = node.place, bool(_REMOTE.match(node.address))
    name = PurePath(node.address.partition("?")[0][:200]).name
    words: list[nodes.Node] = [nodes.Text(place=place, text=f"[{node.alt or name}]")]
    if not is_remote:
        book.warn(place, cause)
        return words
    book.warn(
        place, f"{name} is on the web: the page loads it from there, and the PDF links to it."
    )
    given = {
        "src": node.address,
        "alt": node.alt,
        "width": node.width,
        "referrerpolicy": "no-referrer",
    }
    image = nodes.RawTag(place=place, tag="img", attributes=dict(given), is_closed=False)
    link = nodes.Link(place=place, address=node.address, children=words)
    return nodes.either([image], [link], place)


def find(name: str, place: Place, page: Page, book: Book) -> Path:
    """A file lies beside the prose, or is named from the project's folder."""
    if not page.is_template and name.startswith("/") and not os.path.exists(name):  # noqa: PTH110
        name = str(book.project.root / name.lstrip("/"))
    for folder in (page.path.parent, book.project.root, Path(place.file).parent):
        if os.path.isfile(folder / name):  # noqa: PTH113 (`is_file` raises for a very long name)
            return folder / name
        book.reads[str(folder / name)] = ABSENT
    raise ReportError(f"the file {name} does not exist.")


def publish_picture(name: str, content: bytes, book: Book) -> str:
    """A picture that browsers cannot show, such as a TIFF, is published as a PNG."""
    if PurePath(name).suffix.lower() == ".svg":
        return book.publish(name, content)
    from PIL import Image

    try:
        with Image.open(io.BytesIO(content)) as picture:
            if picture.format in _BROWSER_FORMATS:
                return book.publish(name, content)
            is_deep = picture.mode.startswith(("I", "F"))  # a camera's 12 or 16 bits of grey
            shown = _in_eight_bits(picture.convert("F")) if is_deep else picture.convert("RGBA")
            shown.save(converted := io.BytesIO(), "PNG")
    except Image.DecompressionBombError:
        raise ReportError(f"{name} has too many pixels for a page; scale it down.") from None
    except (OSError, ValueError):
        raise ReportError(f"{name} is no picture that we can show; use PNG, JPEG or SVG.") from None
    return book.publish(f"{PurePath(name).stem}.png", converted.getvalue())


def _in_eight_bits(picture: Any) -> Any:
    low, high = picture.getextrema()
    scale = 255 / (high - low or 1)
    return picture.point(lambda level: (level - low) * scale).convert("L")


def _image(image: nodes.Image, page: Page, book: Book) -> str:
    if image.address.startswith("data:"):
        return publish_picture(*_embedded(image.address), book)
    if _OUTSIDE.match(image.address):
        raise ReportError("a report loads nothing from outside; save the image here.")
    path = find(unquote(image.address), image.place, page, book)
    return publish_picture(path.name, book.read(path), book)


def _embedded(address: str) -> tuple[str, bytes]:
    """A name for the picture in a `data:` address, and its bytes."""
    from urllib.request import DataHandler, Request

    try:
        with DataHandler().data_open(Request(address)) as response:
            kind = re.sub(r"\W.*", "", response.headers.get_content_subtype())
            return f"image.{kind}", response.read()
    except ValueError:
        raise ReportError("the data of this image are damaged.") from None


def _follow(link: nodes.Link, page: Page, book: Book) -> None:
    if _OUTSIDE.match(link.address):
        return
    link.target = linked_target(link.address, page, book)
    name, _, fragment = map(unquote, link.address.partition("#"))
    if link.target or (not name and fragment in _own_ids(page)):
        return
    if not page.is_template and (not name or name.endswith(SUFFIXES)):
        # Another notebook is never published as it lies: it may hold solutions.
        raise ReportError(f"the link to {unquote(link.address)} leads to no place in the report.")
    if not name or name.endswith(".md"):
        cause = f"{unquote(link.address)} is no place in the report. Refer to one as @sec:NAME."
        raise ReportError(cause)
    path = find(name, link.place, page, book)
    link.file = book.publish(path.name, book.read(path))


def _follow_attributes(tag: nodes.RawTag, page: Page, book: Book) -> None:
    """An address that we do not know stays as it is: it may be a file of the site."""
    for key in _ADDRESS_ATTRIBUTES:
        if address := tag.attributes.get(key):
            link = nodes.Link(place=tag.place, address=address)
            with suppress(ReportError):
                _follow(link, page, book)
                tag.links[key] = link


@lru_cache(maxsize=1)
def _own_ids(page: Page) -> set[str | None]:
    tags = [tag.attributes for tag in page.tree.find_all(nodes.RawTag)]
    ids = {attributes.get(key) for attributes in tags for key in ("id", "name")}
    return ids | {getattr(node, "id", None) for node in page.tree.find_all(nodes.Node)}
