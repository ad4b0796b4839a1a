"""Settles what depends on the front matter or the medium: conditional content, and shortcodes."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from ...notebooks.keys import read_keys
from ...storage.cache import ABSENT
from ...storage.places import Place
from .. import nodes
from ..book import Book
from ..markdown.parser import parse_line

_FORMATS = {"screen": ("html", "html4", "html5", "html:js"), "paper": ("pdf", "latex", "typst")}


def settle(tree: nodes.Document, book: Book) -> None:
    tree.replace_all(nodes.Conditional, lambda part: _conditional(part, tree.metadata, book))


def fill_shortcodes(tree: nodes.Document, book: Book) -> None:
    tree.replace_all(nodes.Shortcode, lambda code: _shortcode(code, tree.metadata, book))


def _conditional(
    part: nodes.Conditional, metadata: Mapping[str, Any], book: Book
) -> list[nodes.Node]:
    for key, value in part.tests.items():
        if key.endswith("-profile") or (key.endswith("-meta") and not _looked_up(value, metadata)):
            # This is how many courses hide their answers, so doubt must not publish them.
            cause = f"{key}={value} cannot be decided, so only the teacher's edition has this."
            book.warn(part.place, cause)
            return [nodes.ForTeacher(place=part.place, lines=part.lines, children=part.children)]

    def holds(key: str, value: str, medium: str) -> bool:
        is_true = _looked_up(value, metadata).lower() in ("true", "yes", "on")
        found = value in _FORMATS[medium] if key.endswith("-format") else is_true
        return found == key.startswith("when")

    on_screen, on_paper = (
        all(holds(*test, medium) for test in part.tests.items()) != part.hides
        for medium in _FORMATS
    )
    if on_screen == on_paper:
        return part.children * on_screen
    return [
        nodes.OnlyOn(
            place=part.place, medium="screen" if on_screen else "paper", children=part.children
        )
    ]


def _shortcode(code: nodes.Shortcode, metadata: Mapping[str, Any], book: Book) -> list[nodes.Node]:
    place, (name, argument, *_) = code.place, [*code.text.split(), "", ""]
    argument = argument.strip("\"'")
    if name == "pagebreak":
        return [nodes.Span(place=place, classes=("page-break",))]
    if name == "kbd":
        return [nodes.Code(place=place, text=argument.rpartition("=")[2])]
    if name == "video":
        book.warn(place, "a video is not embedded, but linked to.")
        words = nodes.Text(
            place=place, text=PurePosixPath(argument).name if "//" not in argument else argument
        )
        return [nodes.Link(place=place, address=argument, children=[words])]
    if name not in ("meta", "var"):
        book.warn(place, f"the shortcode '{name}' is not supported, and is left out.")
        return []
    settings = {key: getattr(book.project.settings, key) for key in ("title", "author", "date")}
    known = {"book": settings, **settings, **metadata} if name == "meta" else _variables(book)
    if not (value := _looked_up(argument, known)):
        book.warn(place, f"'{name} {argument}' has no value, and is left out.")
    filled = nodes.Node(place=place, children=parse_line(value, place))
    if any(filled.find_all(nodes.Shortcode)):
        book.warn(place, f"'{name} {argument}' holds a shortcode, which is left out.")
        filled.replace_all(nodes.Shortcode, lambda _: [])
    return filled.children


def _variables(book: Book) -> dict[str, Any]:
    if not (path := book.project.root / "_variables.yml").is_file():
        book.reads[str(path)] = ABSENT
        return {}
    return read_keys(book.read(path).decode(errors="replace"), Place(str(path), 1))


def _looked_up(path: str, value: Any) -> str:
    """`path` is keys with dots between them."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, Mapping) else None
    texts = value if isinstance(value, list) else [value]
    return ", ".join(text for text in texts if isinstance(text, str))
