"""GitHub's tables, except that `|` may stand in a formula and that no cell is dropped."""

import re
from itertools import takewhile

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from .attributes import BRACES, read_attributes
from .blocks import line_text, push_inline
from .maths import DOLLARS

_RULE = re.compile(r"(?!- )\|?[ \t]*+:?-++:?[ \t]*+(?:\|[ \t]*+:?-++:?[ \t]*+)*\|?[ \t]*+")
_BAR = re.compile(r"\\\||(?P<bar>\|)")
_BAR_IN_TEXT = re.compile(rf"`[^`]+`|{DOLLARS}|\\\(.+?\\\)|\\.|(?P<bar>\|)")
_CAPTION = re.compile(rf"(?:[Tt]able)?:\s++((?:\s*+\S)*?)\s*+({BRACES})?\s*+", re.S)
MOST_CELLS = 100_000
ALIGNMENTS = {"::": "center", ":-": "left", "-:": "right", "--": ""}


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if start + 2 > end or not _is_within(state, start + 1) or state.is_code_block(start):
        return False
    header, rule = line_text(state, start), line_text(state, start + 1)
    if "|" not in header or not _RULE.fullmatch(rule):
        return False
    alignments = [ALIGNMENTS[dashes[0] + dashes[-1]] for dashes in _split(rule, _BAR)]
    if len(_cells(header, len(alignments))) != len(alignments):
        return False
    if silent:
        return True

    opening = state.push("table_open", "table", 1)
    opening.map = [start, start + 1]
    push_row(state, start, _cells(header, len(alignments)), alignments)
    line, endings = start + 2, state.md.block.ruler.getRules("blockquote")
    while line < end and _is_within(state, line) and not state.isEmpty(line):
        text = line_text(state, line)
        if text.startswith(": ") or any(ends(state, line, end, True) for ends in endings):
            break
        if (line - start) * len(alignments) > MOST_CELLS:
            cause = f"this table has more than {MOST_CELLS:,} cells; link to a file of it."
            raise state.env["source"].place(start).error(cause)
        push_row(state, line, _cells(text, len(alignments)), alignments)
        line += 1
    state.line = line
    push_caption(state, opening, end)
    state.push("table_close", "table", -1)
    return True


def _is_within(state: StateBlock, line: int) -> bool:
    return state.sCount[line] >= state.blkIndent and not state.is_code_block(line)


def push_row(state: StateBlock, line: int, cells: list[str], alignments: list[str]) -> None:
    count = len(alignments)
    state.push("row_open", "tr", 1).map = [line, line + 1]
    whole = [*cells[: count - 1], " | ".join(filter(None, cells[count - 1 :]))]
    for text, alignment in zip(whole + [""] * count, alignments, strict=False):
        state.push("cell_open", "td", 1).info = alignment
        push_inline(state, text, line)
        state.push("cell_close", "td", -1)
    if any(cells[count:]):
        cause = f"this row has {len(cells)} cells, and the header {count}. Write a bar as \\|."
        state.push("slip", "", 0).content = cause
    state.push("row_close", "tr", -1)


def push_caption(state: StateBlock, opening: Token, end: int) -> None:
    """`: Caption {#tbl-name}`, if that is what follows the table."""

    def is_text(line: int) -> bool:
        return not state.isEmpty(line) and not line_text(state, line).startswith((":::", "```"))

    start = state.skipEmptyLines(state.line)
    lines = [line_text(state, line) for line in takewhile(is_text, range(start, end))]
    if lines and _is_within(state, start) and (found := _CAPTION.fullmatch("\n".join(lines))):
        opening.meta["attributes"] = read_attributes(found[2] or "")
        state.push("caption_open", "", 1)
        push_inline(state, found[1], start)
        state.push("caption_close", "", -1)
        state.line = start + len(lines)


def _cells(row: str, count: int) -> list[str]:
    """If every bar would make too many cells, those in formulas and code are not meant so."""
    cells = [cell.replace(r"\|", "|") for cell in _split(row, _BAR)]
    return cells if len(cells) <= count else _split(row, _BAR_IN_TEXT)


def _split(row: str, pattern: re.Pattern[str]) -> list[str]:
    bars = [found.start() for found in pattern.finditer(row) if found["bar"]]
    bounds = zip([-1, *bars], [*bars, len(row)], strict=True)
    cells = [row[after + 1 : before].strip() for after, before in bounds]
    return cells[not cells[0] : len(cells) - (not cells[-1])]
