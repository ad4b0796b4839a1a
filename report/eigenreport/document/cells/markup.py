"""An output in HTML: a DataFrame becomes a table of ours, and all else is kept to its own box."""

from dataclasses import dataclass
from html import escape

from ...storage.places import Place
from .. import nodes
from ..markdown.raw_html import read_html
from ..plain_text import plain_text
from .frames import closed, table_of

MOST_PLAIN_COLUMNS = 8  # a styled table with more gives up its style on paper, so as to fit
_VOID = {
    *("area", "base", "br", "col", "embed", "hr"),
    *("input", "link", "meta", "source", "track", "wbr"),
}
_OF_THE_PAGE = {"html", "head", "body"}
_NEED_A_BROWSER = {"script", "iframe", "video", "audio", "canvas", "object", "embed"}
_UNSEEN = {"script", "style", "link", "meta"}
_OF_A_FRAME = {"div", "style", "table", "thead", "tbody", "tr", "th", "td", "p"}


@dataclass(frozen=True)
class Markup:
    on_screen: list[nodes.Node]
    on_paper: list[nodes.Node] | None  # None if there is something to see, but only in a browser
    is_picture: bool = False
    is_theme: bool = False


def read_markup(html: str, place: Place) -> Markup:
    content = _balanced(read_html(html, [place]))
    tags = [node for node in content if isinstance(node, nodes.RawTag)]
    names = {tag.tag for tag in tags}
    has_images = any(isinstance(node, nodes.Image) for node in content)
    if names <= _UNSEEN and not has_images and not plain_text(content):
        if "style" in names:  # written for Jupyter's window, it would upset our pages
            return Markup([], [], is_theme=True)
        return Markup([nodes.RawHtml(place=place, html=html)] if names else [], [])
    if "html" in names and "script" in names:  # a whole page, whose styles and names are its own
        frame = f'<iframe class="page" title="Output" srcdoc="{escape(html)}"></iframe>'
        return Markup([nodes.RawHtml(place=place, html=frame)], None)
    if names & (_NEED_A_BROWSER | {"svg"}):
        is_delicate = names & {"script", "svg"}  # reading lowers the capitals of SVG's names
        box = _box([nodes.RawHtml(place=place, html=html)] if is_delicate else content, place)
        return Markup(box, None if names & _NEED_A_BROWSER or "input" in names else box)

    box, tables = _box(content, place), [tag for tag in tags if tag.tag == "table"]
    if len(tables) != 1 or has_images or not (plain := table_of(content, place)):
        return Markup(box, box, is_picture=has_images and not plain_text(content))
    if names <= _OF_A_FRAME and "dataframe" in (tables[0].attributes.get("class") or "").split():
        return Markup(plain, plain)
    columns = len(next(plain[0].find_all(nodes.Row)).children)
    return Markup(box, plain if columns > MOST_PLAIN_COLUMNS else box)


def _box(content: list[nodes.Node], place: Place) -> list[nodes.Node]:
    return [nodes.Div(place=place, classes=("markup",), children=content)]


def _balanced(content: list[nodes.Node]) -> list[nodes.Node]:
    """It closes what it opens and nothing else, and its styles reach no further than outputs."""
    kept: list[nodes.Node] = []
    unclosed: list[str] = []
    for node in content:
        if isinstance(node, nodes.RawTag):
            unclosed += [node.tag] * (node.tag not in _VOID | _OF_THE_PAGE and not node.is_closed)
        elif isinstance(node, nodes.RawHtml) and unclosed[-1:] == ["style"] and not closed(node):
            node.html = f".markup {{ {node.html} }}"
        elif (tag := closed(node)) and tag not in unclosed:
            continue
        elif tag:
            while (inner := unclosed.pop()) != tag:
                kept.append(nodes.RawHtml(place=node.place, html=f"</{inner}>"))
        kept.append(node)
    return kept + [nodes.RawHtml(place=kept[-1].place, html=f"</{tag}>") for tag in unclosed[::-1]]
