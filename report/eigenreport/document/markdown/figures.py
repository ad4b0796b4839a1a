"""Figures, tables and listings with captions, and what stands side by side."""

import json
import math
from itertools import groupby

from ...storage.places import Place
from .. import nodes

FLOATS = ("fig", "tbl", "lst")
LAYOUTS = ("layout", "layout-ncol", "layout-nrow")


def captioned(
    kind: str, label: str, content: list[nodes.Node], caption: list[nodes.Node], place: Place
) -> nodes.Node:
    """Only one whose label begins with its kind has a number."""
    name = label.removeprefix(f"{kind}-") if label.startswith(f"{kind}-") else ""
    children = [*content, nodes.Caption(place=place, children=caption)]
    made = nodes.Captioned(place=place, kind=kind, name=name, children=children)
    return nodes.Div(place=place, id=label, children=[made]) if label and not name else made


def paragraphs(content: list[nodes.Node], is_tight: bool, shows_captions: bool) -> list[nodes.Node]:
    """An equation or a figure cuts its paragraph in two.

    `shows_captions`: a picture that stands alone is a figure even without a label, as in Quarto.
    """
    is_alone = shows_captions and len(_without_spaces(content)) == 1
    content = [_figure(node, is_alone) for node in content]
    blocks: list[nodes.Node] = []
    for is_block, group in groupby(content, lambda node: isinstance(node, nodes.Target)):
        run = list(group)
        if is_block:
            blocks += run
        elif _without_spaces(run):
            blocks.append(nodes.Paragraph(place=run[0].place, children=run, is_tight=is_tight))
    return blocks


def panel(div: nodes.Div) -> nodes.Node:
    """A div with a label such as `#fig-name`, or a layout. Its last paragraph is the caption."""
    kind, content, caption = div.id.partition("-")[0], list(div.children), []
    if kind in FLOATS and content and isinstance(content[0], nodes.Title):
        caption = content.pop(0).children
    elif kind in FLOATS and len(content) > 1 and _is_words(content[-1]):
        caption = content.pop().children
    if div.attributes.keys() & LAYOUTS:
        content = _arranged(_items(content), div)
    if kind in FLOATS:
        return captioned(kind, div.id, content, caption, div.place)
    return nodes.Div(place=div.place, id=div.id, classes=div.classes, children=content)


def columns(div: nodes.Div) -> nodes.Node:
    """`::: columns`, around divs that may each have a `width` in per cent."""
    given = [
        getattr(child, "attributes", {}).get("width", "").rstrip("%") for child in div.children
    ]
    widths = [int(width) if width.isdecimal() and len(width) <= 3 else 0 for width in given]
    equal = max(100 - sum(widths), 10) / (widths.count(0) or 1)
    return _row(div.children, [width or equal for width in widths], div.place)


def _figure(node: nodes.Node, is_alone: bool) -> nodes.Node:
    is_linked = isinstance(node, nodes.Link) and len(node.children) == 1
    image = node.children[0] if is_linked else node
    if not isinstance(image, nodes.Image):
        return node
    label = image.label if image.label.startswith("fig-") else ""
    if label or (is_alone and image.caption and not is_linked):
        return captioned("fig", label, [node], image.caption, node.place)
    return node


def _without_spaces(content: list[nodes.Node]) -> list[nodes.Node]:
    return [node for node in content if not isinstance(node, nodes.Text) or node.text.strip()]


def _is_words(block: nodes.Node) -> bool:
    return isinstance(block, nodes.Paragraph) and not any(block.find_all(nodes.Image))


def _items(blocks: list[nodes.Node]) -> list[nodes.Node]:
    """Each block, but each picture of a paragraph of pictures; a heading stays with its block."""
    items: list[nodes.Node] = []
    for block in blocks:
        pictures = _without_spaces(block.children) if isinstance(block, nodes.Paragraph) else []
        if pictures and all(isinstance(node, nodes.Image) for node in pictures):
            items += [_figure(picture, is_alone=True) for picture in pictures]
        elif items and isinstance(items[-1], nodes.Heading):
            items[-1] = nodes.Div(place=block.place, children=[items[-1], block])
        else:
            items.append(block)
    return items


def _arranged(items: list[nodes.Node], div: nodes.Div) -> list[nodes.Node]:
    try:
        rows = _shares(div.attributes, len(items))
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
        cause = "this layout cannot be read, so its parts stand one below the other."
        return [nodes.Unsupported(place=div.place, cause=cause, children=items)]
    arranged, waiting = [], list(items)
    while waiting:
        shares = rows.pop(0) if len(rows) > 1 else rows[0]
        gap = nodes.Div(place=div.place)
        cells = [waiting.pop(0) if share > 0 and waiting else gap for share in shares]
        arranged.append(_row(cells, list(map(abs, shares)), div.place))
    return arranged


def _shares(given: dict[str, str], count: int) -> list[list[float]]:
    """The widths in each row. One below zero is a gap."""
    if "layout" in given:
        stated = json.loads(given["layout"])
        rows = [
            list(map(float, row)) for row in (stated if isinstance(stated[0], list) else [stated])
        ]
    elif "layout-ncol" in given:
        rows = [[1] * min(int(given["layout-ncol"]), max(count, 12))]
    else:
        rows = [[1] * math.ceil(count / int(given["layout-nrow"]))]
    if not all(max(row) > 0 for row in rows):
        raise ValueError
    return rows


def _row(cells: list[nodes.Node], shares: list[float], place: Place) -> nodes.Node:
    widths = tuple(round(100 * share / (sum(shares) or 1), 2) for share in shares)
    return nodes.Columns(place=place, count=len(cells) or 1, widths=widths, children=cells)
