r"""Draws the rules of an array, such as an augmented matrix's bar, which ziamath leaves out.

Each `|` of the columns and each `\hline` becomes a mark in a cell, which the converter passes on.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element

from ziafont.fonttypes import BBox
from ziamath.drawable import HLine, VLine
from ziamath.nodes import Mnode, Mtable

TAG = "ruled-table"
MARK = "RULE·"  # and then the direction, and for a column's rule how many columns precede it
THICKNESS, DOUBLING, BESIDE, ABOVE = 0.045, 0.16, 0.45, 0.275  # em

_COLUMNS = re.compile(r"(\\begin\s*\{array\})\s*(?:\[[tcb]\])?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
_REPEATED = re.compile(r"\*\{(\d\d?)\}\{([^{}]*)\}")
_LINE = re.compile(r"\\(?:hline|hdashline|toprule|midrule|bottomrule)\b")

Span = tuple[float, float]


def with_marks(tex: str) -> str:
    def columns(found: re.Match[str]) -> str:
        letters, marks = "", ""
        written_out = _REPEATED.sub(lambda part: part[2] * int(part[1]), found[2])
        for sign in re.sub(r"\{[^{}]*\}", "", written_out):
            marks += rf"\text{{{MARK}v{len(letters)}}}" * (sign in "|:")
            letters += (sign if sign in "lcr" else "l") * sign.isalpha()
        return f"{found[1]}{{{letters or 'c'}}}{marks}"

    return _LINE.sub(rf"\\text{{{MARK}h}}", _COLUMNS.sub(columns, tex))


def take_marks(table: Element) -> None:
    """Note the rules on the table itself."""
    rules = []
    for number, row in enumerate(list(table)):
        marks = [(cell, one) for cell in row[:1] for one in cell if _is_mark(one)]
        for cell, mark in marks:
            rule = (mark.text or "").removeprefix(MARK)
            rules.append(f"h{number}" if rule == "h" else rule)
            cell.remove(mark)
        if marks and len(row) == 1 and not len(row[0]):  # the line below the last row
            table.remove(row)
    if rules:
        table.tag, table.attrib["rules"] = TAG, " ".join(rules)


def _is_mark(element: Element) -> bool:
    return (element.text or "").startswith(MARK)


class _Ruled(Mnode, tag=TAG):  # ziamath finds the class of an element by this tag
    def __new__(cls, element: Element, parent: Mnode, **how: Any) -> Any:
        element.tag = "mtable"
        table = Mtable(element, parent, **how)
        _draw(table, element.attrib["rules"].split(), how)
        return table


def _draw(table: Any, rules: list[str], how: dict[str, Any]) -> None:
    em = table.glyphsize
    table.nodexy = [(x + BESIDE * em, y) for x, y in table.nodexy]
    columns, rows = _spans(table)
    borders = {"v": _borders(columns, BESIDE * em), "h": _borders(rows, ABOVE * em)}
    (left, *_, right), (top, *_, bottom) = borders.values()
    for rule in dict.fromkeys(rules):
        direction, count = rule[0], rules.count(rule)
        middle = borders[direction][min(int(rule[1:]), len(borders[direction]) - 1)]
        for at in (middle + (n - (count - 1) / 2) * DOUBLING * em for n in range(count)):
            kind, length, start = (
                (VLine, bottom - top, (at, top))
                if direction == "v"
                else (HLine, right - left, (left, at - THICKNESS * em / 2))
            )
            table.nodes.append(kind(length, THICKNESS * em, style=table.style, **how))
            table.nodexy.append(start)
    slack = DOUBLING * em
    table.bbox = BBox(0, right + slack, -bottom - slack / 2, -top + slack / 2)


def _spans(table: Any) -> Iterator[list[Span]]:
    """How far each column reaches, and then each row."""
    places = [(c, r) for r, row in enumerate(table.element) for c in range(len(row))]
    across, down = dict[int, list[float]](), dict[int, list[float]]()
    for (column, row), cell, (x, y) in zip(places, table.nodes, table.nodexy, strict=True):
        box = cell.bbox  # that of an empty cell is inside out
        across.setdefault(column, []).extend([x, x + max(box.xmax, 0)])
        down.setdefault(row, []).extend([y - max(box.ymax, 0), y - min(box.ymin, 0)])
    for edges in (across, down):
        yield [(min(ends), max(ends)) for ends in edges.values()]


def _borders(spans: list[Span], margin: float) -> list[float]:
    between = [(before[1] + after[0]) / 2 for before, after in pairwise(spans)]
    return [spans[0][0] - margin, *between, spans[-1][1] + margin]
