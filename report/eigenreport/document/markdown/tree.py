"""Builds the document tree from markdown-it's flat list of tokens."""

from collections.abc import Iterator, Mapping
from typing import Any

from markdown_it.token import Token

from ...notebooks.keys import read_keys
from ...storage.places import Place
from .. import nodes
from ..source import Source
from .attributes import read_attributes
from .boxes import LineParser, closed_box
from .code import fenced
from .figures import paragraphs
from .marks import marked, may_hide, with_solutions_wrapped
from .raw_html import read_html
from .token_nodes import nodes_of

MOST_DEPTH = 48  # a list counts twice. Deeper trees exhaust WeasyPrint's stack
_STRAY = "this ':::' closes nothing."
_NO_ATTRIBUTES = read_attributes("")


class TreeBuilder:
    def __init__(self, source: Source, env: Mapping[str, Any], parse_line: LineParser) -> None:
        self.source, self.env, self.parse_line = source, env, parse_line
        self.root = nodes.Document(place=source.place(0))
        self.place = self.root.place  # of the latest token that had one
        self.lines = range(0)  # likewise
        self.stray: Place | None = None

    def document(self, tokens: list[Token]) -> nodes.Document:
        self.root.children = with_solutions_wrapped(self._siblings(iter(tokens), 0))
        # One ':::' too many may have ended a solution early, and must not publish the rest of it.
        if self.stray and any(self.root.find_all(nodes.ForTeacher)):
            raise self.stray.error(_STRAY)
        return self.root

    def _siblings(self, tokens: Iterator[Token], depth: int) -> list[nodes.Node]:
        """The nodes up to the next closing token, with each `:::` paired."""
        open_divs = [(nodes.Div(place=self.place), "")]
        for token in tokens:
            if token.nesting < 0:
                break
            place = self.source.place(token.map[0]) if token.map else token.meta.get("place")
            self.place = place = place or self.place
            self.lines = lines = range(*token.map) if token.map else self.lines
            if (below := depth + len(open_divs)) > MOST_DEPTH:
                raise place.error("lists, quotes, boxes or emphasis are nested too deeply here.")
            inner = tokens if token.nesting else iter(token.children or ())
            children = self._siblings(inner, below) if token.nesting or token.children else []
            if children and token.type != "inline":  # an element may go on below its line
                children = with_solutions_wrapped(children)
            if token.type == "div_start_open":
                open_divs.append((_div(token, children, place), token.info))
                continue
            if token.type != "div_end":
                made = self._nodes(token, children, place, below)
            elif len(open_divs) > 1:
                div, word = open_divs.pop()
                div.children = with_solutions_wrapped(div.children)
                div.lines = lines = range(div.lines.start, lines.stop)
                made = closed_box(div, word, self.parse_line)
            else:
                self.stray = self.stray or place
                made = [nodes.Unsupported(place=place, cause=_STRAY, is_slip=True)]
            for node in made:
                node.lines = node.lines or lines
            open_divs[-1][0].children += made
        (top, _), *unclosed = open_divs
        return top.children + (_never_closed([div for div, _ in unclosed]) if unclosed else [])

    def _nodes(
        self, token: Token, children: list[nodes.Node], place: Place, depth: int
    ) -> list[nodes.Node]:
        match token.type.removesuffix("_open"):
            case "text" | "text_special":
                return [nodes.Text(place=place, text=token.content)]
            case "inline":
                return children
            case "paragraph":
                return paragraphs(children, token.hidden, self.source.is_quarto)
            case "html_block" | "html_inline":
                places = [self.source.place(line) for line in range(*token.map or (0, 0))]
                return read_html(token.content, places or [place])
            case "fence" | "code_block":
                return fenced(token.info, token.content, place, self.parse_line)
            case "front_matter":
                self.root.metadata = read_keys(token.content, place.below(1))
                return []
            case "footnote_ref":
                label = token.meta.get("label") or f"inline {token.meta['id']}"
                made: list[nodes.Node] = [nodes.FootnoteMark(place=place, label=label)]
                if "label" not in token.meta:
                    inline = self.env["footnotes"]["list"][token.meta["id"]]["tokens"]
                    text = paragraphs(
                        with_solutions_wrapped(self._siblings(iter(inline), depth)), False, False
                    )
                    made.append(nodes.Footnote(place=place, label=label, children=text))
                return made
        given = token.meta.get("attributes") or _NO_ATTRIBUTES
        made = nodes_of(token, given, children, place)
        return made if token.type == "heading_open" else marked(made, given, place)


def _div(token: Token, title: list[nodes.Node], place: Place) -> nodes.Div:
    given = token.meta["attributes"]
    return nodes.Div(
        place=place,
        lines=range(*token.map or (0, 0)),
        id=given.id,
        classes=given.classes,
        attributes=given.values,
        children=[nodes.Title(place=place, children=title)] if title else [],
    )


def _never_closed(divs: list[nodes.Div]) -> list[nodes.Node]:
    """What they hold, without their boxes, which must not swallow the page."""
    # A directive always closes itself, though an author's box inside it took its line.
    boxes = [*divs, *divs[0].find_all(nodes.Callout)]
    own = (box for box in boxes if "show" not in getattr(box, "attributes", ()))
    place, cause = next(own, boxes[0]).place, "this ':::' is never closed."
    if any(may_hide(div.id, div.classes) for div in divs):
        raise place.error(cause)
    content = [node for div in divs for node in div.children]
    return [nodes.Unsupported(place=place, cause=cause, is_slip=True, children=content)]
