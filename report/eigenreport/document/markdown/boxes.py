"""What a `:::` or a marked quote makes: a callout, a theorem, tabs, or a div with attributes."""

from collections.abc import Callable

from ...storage.places import Place
from .. import nodes
from .attributes import Attributes
from .figures import FLOATS, LAYOUTS, columns, panel
from .marks import is_solution, marked

CALLOUTS = ("note", "tip", "warning", "pitfall", "important", "caution")
_NUMBERED_ONLY_BY_NAME = ("sol", "rem", "proof")
_PLAIN_WORDS = ("aside", "hidden", "column", "content", "light", "dark")

LineParser = Callable[[str, Place], list[nodes.Node]]


def closed_box(div: nodes.Div, word: str, parse_line: LineParser) -> list[nodes.Node]:
    """`word` is that of the short form, `::: word Title`, and stands among the div's classes."""
    if "show" in div.attributes:
        return [div]
    made = [box := _box(div, parse_line)]
    if box is div and word and word.partition("-")[0] not in _PLAIN_WORDS:
        cause = f"'::: {word}' opens nothing that we know."
        made = [nodes.Unsupported(place=div.place, cause=cause, is_slip=True, children=made)]
    return marked(made, Attributes(div.id, div.classes, div.attributes), div.place)


def callout(kind: str, content: list[nodes.Node], place: Place) -> nodes.Callout:
    return nodes.Callout(place=place, kind=kind, children=[nodes.Title(place=place), *content])


def _box(div: nodes.Div, parse_line: LineParser) -> nodes.Node:
    prefix = div.id.partition("-")[0] if "-" in div.id else ""
    names = [name.lower().removeprefix("callout-") for name in div.classes]
    if is_solution(div.id, div.classes):
        return _theorem(div, "sol", parse_line)
    if prefix in (*nodes.THEOREMS.values(), *nodes.CALLOUT_LABELS):
        return _theorem(div, prefix, parse_line)
    if kind := next((nodes.THEOREMS[name] for name in names if name in nodes.THEOREMS), None):
        return _theorem(div, kind, parse_line)
    if kind := next((kind for kind in names if kind in (*CALLOUTS, "callout")), None):
        return nodes.Callout(
            place=div.place,
            kind="note" if kind == "callout" else kind,
            id=div.id,
            is_folded={"true": True, "false": False}.get(
                div.attributes.get("collapse", "").lower()
            ),
            children=_with_title(div, parse_line),
        )
    if prefix in FLOATS or div.attributes.keys() & LAYOUTS:
        return panel(div)
    if "panel-tabset" in names:
        return _tabset(div)
    if "columns" in names:
        return columns(div)
    return nodes.Bibliography(place=div.place) if div.id == "refs" else div


def _theorem(div: nodes.Div, kind: str, parse_line: LineParser) -> nodes.Theorem:
    name = div.id.removeprefix(f"{kind}-")
    is_numbered = kind not in _NUMBERED_ONLY_BY_NAME or (name != div.id and kind != "proof")
    return nodes.Theorem(
        place=div.place,
        kind=kind,
        name=name,
        is_numbered=is_numbered and "unnumbered" not in div.classes,
        children=_with_title(div, parse_line),
    )


def _with_title(div: nodes.Div, parse_line: LineParser) -> list[nodes.Node]:
    """The title is on the opening line, in an attribute, or a heading that comes first."""
    first = div.children[0] if div.children else None
    stated = div.attributes.get("title") or div.attributes.get("name") or ""
    if isinstance(first, nodes.Title) or (isinstance(first, nodes.Heading) and not stated):
        return [nodes.Title(place=div.place, children=first.children), *div.children[1:]]
    words = parse_line(stated, div.place) if stated else []
    return [nodes.Title(place=div.place, children=words), *div.children]


def _tabset(div: nodes.Div) -> nodes.Node:
    """Each heading of the first one's level begins a tab."""
    tabset, level = nodes.Div(place=div.place, id=div.id, classes=("tabset",)), 0
    holder: nodes.Node = tabset
    for block in div.children:
        if isinstance(block, nodes.Heading) and block.level == (level := level or block.level):
            title = nodes.Title(place=block.place, children=block.children)
            holder = nodes.Div(place=block.place, classes=("tab",), children=[title])
            tabset.children.append(holder)
        else:
            holder.children.append(block)
    return tabset
