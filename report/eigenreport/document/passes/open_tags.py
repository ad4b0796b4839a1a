"""The HTML tags that an author leaves open."""

from itertools import groupby

from .. import nodes
from ..markdown.tree import MOST_DEPTH

_NESTING = {"blockquote", "center", "details", "div", "ol", "section", "table", "ul"}
_REACH_ON = {
    *("a", "b", "big", "code", "em", "font", "i", "small", "span", "strong", "u"),
    *("center", "div", "table"),
}


def refuse_deep(tree: nodes.Node) -> None:
    """A browser copes, but WeasyPrint runs out of stack."""
    depth = 0
    for node in tree.find_all(nodes.Node):
        depth += isinstance(node, nodes.RawTag) and node.tag in _NESTING
        depth -= isinstance(node, nodes.RawHtml) and node.html[2:-1] in _NESTING
        if depth > MOST_DEPTH:
            raise node.place.error("this HTML is nested too deeply for the PDF.")


def close_all(tree: nodes.Node) -> None:
    """End a notebook's unclosed HTML with its cell, as Jupyter does."""
    closed: list[nodes.Node] = []
    for _, blocks in groupby(tree.children, lambda block: block.place.cell):
        cell, unclosed = nodes.Node(place=tree.place, children=list(blocks)), list[str]()
        for node in cell.find_all(nodes.Node):
            if isinstance(node, nodes.RawTag) and node.tag in _REACH_ON:
                unclosed.insert(0, f"</{node.tag}>")
            elif isinstance(node, nodes.RawHtml) and node.html in unclosed:
                unclosed.remove(node.html)
        closed += [*cell.children, *(nodes.RawHtml(place=tree.place, html=end) for end in unclosed)]
    tree.children = closed
