r"""Which numbers an equation gets: one for the whole, or as in LaTeX's `align` one a line."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it.token import Token

from ...storage.places import Place
from .. import nodes
from .citations import equation_name
from .maths import MARK, to_tex

_OF_LINES = re.compile(
    r"\s*\\begin\{(?P<name>(?:align|alignat|flalign|gather|eqnarray)\*?)\}"
    r"(?P<body>.*)\\end\{(?P=name)\}\s*",
    re.S,
)
_STRUCTURE = re.compile(r"(?P<opens>\{|\\begin\b)|(?P<closes>\}|\\end\b)|\\.")


def equation_node(token: Token, place: Place) -> nodes.Node:
    r"""It has a number if it has a name, a `\label` or a `\tag`."""
    tex = to_tex(token.content)
    if token.info or not (lines := _numbered_lines(token.content, place)):
        return nodes.Equation(place=place, tex=tex, **_naming(token.content, token.info))
    whole = nodes.NumberedLines(
        place=place, children=[nodes.Equation(place=place, tex=tex), *lines]
    )
    for line in lines:
        line.whole = whole
    return whole


def _numbered_lines(tex: str, place: Place) -> list[nodes.EquationLine]:
    r"""Once a line has a `\label`, all are counted, but for those that LaTeX leaves out."""
    found = _OF_LINES.fullmatch(tex)
    if not found or len(rows := list(_rows(found["body"]))) < 2:
        return []
    counts_all = "label" in _commands(tex) and not found["name"].endswith("*")
    return [
        nodes.EquationLine(place=place, row=row, **_naming(text))
        for row, text in enumerate(rows)
        if _commands(text) & {"label", "tag"} or (counts_all and not MARK.search(text))
    ]


def _rows(body: str) -> Iterator[str]:
    r"""Split at each `\\` that belongs to no matrix or group within."""
    start = depth = 0
    for found in _STRUCTURE.finditer(body):
        depth += bool(found["opens"]) - bool(found["closes"])
        if found[0] == r"\\" and not depth:
            yield body[start : found.start()]
            start = found.end()
    if body[start:].strip():
        yield body[start:]


def _commands(tex: str) -> set[str]:
    return {command for command, _ in MARK.findall(tex)}


def _naming(tex: str, given: str = "") -> dict[str, Any]:
    marks = MARK.findall(tex)
    labels = [given, *(text for command, text in marks if command == "label")]
    tags = ", ".join(text.strip("$") for command, text in marks if command == "tag")
    name, *aliases = [equation_name(label) for label in labels if label] or [equation_name(tags)]
    return {"name": name, "aliases": tuple(aliases), "number": tags}
