"""An author's own HTML as nodes, so that its images and links are checked and published too."""

import html
from html.parser import HTMLParser

from markdown_it.common.normalize_url import validateLink

from ...storage.places import Place
from .. import nodes
from ..source import ESCAPE, unescape


def read_html(markup: str, places: list[Place]) -> list[nodes.Node]:
    """`places` are those of its lines. Comments are left out: notes to self stay private."""
    reader = _Reader(places)
    try:
        reader.feed(markup)
        if reader.rawdata.startswith("<!--"):
            raise reader.place.error("this comment, '<!--', is never closed.")
        reader.close()
    except AssertionError:  # how the parser refuses a malformed `<![`
        raise reader.place.error("this HTML cannot be read.") from None
    return reader.nodes


class _Reader(HTMLParser):
    def __init__(self, places: list[Place]) -> None:
        super().__init__()
        self.places = places
        self.nodes: list[nodes.Node] = []
        self.is_in_code = False

    @property
    def place(self) -> Place:
        return self.places[min(self.getpos()[0], len(self.places)) - 1]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given, written = dict(attrs), self.get_starttag_text() or ""
        if ESCAPE.search(written) and not validateLink(given.get("href") or ""):
            del given["href"]  # a value must not become a script
        self.is_in_code = tag in ("script", "style")
        if tag == "img":
            address, alt, width = (given.get(key) or "" for key in ("src", "alt", "width"))
            self.nodes.append(nodes.Image(place=self.place, address=address, alt=alt, width=width))
        else:
            is_closed = written.endswith("/>")
            self.nodes.append(
                nodes.RawTag(place=self.place, tag=tag, attributes=given, is_closed=is_closed)
            )

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self.is_in_code = False
        self.nodes.append(nodes.RawHtml(place=self.place, html=f"</{tag}>"))

    def handle_data(self, data: str) -> None:
        if self.is_in_code:  # where character references mean nothing
            code = ESCAPE.sub(lambda mark: html.escape(unescape(mark[0])), data)
            self.nodes.append(nodes.RawHtml(place=self.place, html=code))
        else:
            self.nodes.append(nodes.Text(place=self.place, text=data))
