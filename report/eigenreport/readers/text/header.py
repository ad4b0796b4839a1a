"""Where a table starts among the lines of a file, and what its columns are called."""

from dataclasses import dataclass
from itertools import islice
from statistics import median_low

import numpy as np

from ...model.errors import ReportError, counted
from ...model.flags import flag
from ...model.notes import Note, detail, guess
from ...model.vocabulary import features_under, names_an_id
from ..grids.numerals import GLANCE, is_number, is_word, tidy, to_number
from ..grids.tiers import QIIME_TYPES
from ..samples.names import outline
from .rows import is_blank, is_comment, split, usual_length

Row = list[str]


@dataclass(frozen=True)
class Header:
    names: Row  # one for each cell of a row; empty where the file gives none
    end: int  # the index of the first line below it


def find_header(
    file: str, lines: list[str], separator: str, stated: bool | None, notes: list[Note]
) -> Header:
    """Look past titles and comments for the table's first row, and decide whether it is names."""
    rows = _first_rows(lines, separator)
    if not rows:
        raise ReportError(f"{file} holds no table. Save or download it again.")
    top = _table_top(rows)
    top -= _has_groups_above(rows, top)
    first, *below = (row for index, row in rows.items() if index >= top)
    is_header = _is_header(first, below)
    top = top if is_header else _past_comments(lines, top, separator, len(first))
    width = usual_length([first, *below])
    if any(len(row) == len(first) > width for row in below):  # many rows lack their last cells
        width = len(first)
    if stated or (stated is None and is_header):
        names = first
    elif stated is None and (names := _names_above(file, lines, top, separator, width)):
        top -= 1
    else:
        names = []
    if skipped := sum(not is_blank(line, separator) for line in lines[:top]):
        notes.append(detail("reading.preamble", file=file, count=skipped))
    if not names:
        notes.append(guess("reading.no_header", file=file))
        return Header([""] * width, top)
    return Header(_align(list(map(tidy, names)), width, below or [first]), top + 1)


def _first_rows(lines: list[str], separator: str) -> dict[int, Row]:
    wanted = (
        (index, line)
        for index, line in enumerate(lines)
        if not is_blank(line, separator) and not is_comment(line)
    )
    return {index: split(line, separator) for index, line in islice(wanted, GLANCE)}


def _table_top(rows: dict[int, Row]) -> int:
    """The first row that is not a title or an `Author, Ann` pair above a blank line."""
    filled = {index: len(row) - row.count("") for index, row in rows.items()}
    usual = median_low(list(filled.values())[len(rows) // 2 :])
    full = [
        index
        for index, row in rows.items()
        if 2 * filled[index] > usual or (not row[0] and any(row[1:2]))
    ]
    numeric = {index for index in full if any(map(is_number, rows[index][:GLANCE]))}
    for index in full:
        starts_table = index - 1 not in rows and index not in numeric and index + 1 in numeric
        if starts_table or filled[index] > 2:
            return index if starts_table else full[0]
    return full[0] if full else min(rows)


def _has_groups_above(rows: dict[int, Row], top: int) -> bool:
    """Whether a row of a few spread-out labels, as merged cells leave, stands above the names."""
    above = rows.get(top - 1, [])
    return sum(map(bool, above[1:])) > 1 and len(above) >= len(rows[top]) - 1 and "" in above


def _past_comments(lines: list[str], top: int, separator: str, width: int) -> int:
    """QIIME's header, `#SampleID`, may have comments and a row of types below it."""
    for index in reversed(range(top)):
        if not is_comment(lines[index]):
            break
        cells = split(lines[index].lstrip("#"), separator)
        if len(cells) == width and names_an_id(cells[0]):
            return index + 1
    return top - (top > 1 and lines[top - 1].startswith(QIIME_TYPES))


def _names_above(file: str, lines: list[str], top: int, separator: str, width: int) -> Row:
    """A header may have passed for a comment, as `#OTU ID` and `# x y` do, or for a title."""
    if top == 0 or is_blank(line := lines[top - 1], separator):
        return []
    names = split(line.lstrip("# "), separator)
    if len(names) == width or (len(names) == width - 1 and not is_comment(line)):
        return names
    if is_comment(line):
        return []
    raise ReportError(
        f"{file}, row {top} has {counted(len(names), 'name')} for {width:,} columns. "
        f"Give each column a name, or say that there are none with {flag('header', False)}."
    )


def _is_header(first: Row, below: list[Row]) -> bool:
    """Whether a row differs in kind from those below it."""
    corner = first[0]
    if not below or not corner or names_an_id(corner) or features_under(corner):
        return True
    columns = [
        (first[at], [row[at] for row in below if at < len(row)])
        for at in range(len(first))
        if at < GLANCE or at == len(first) - 1
    ]
    numeric = [
        (top, numbers)
        for top, cells in columns
        if (numbers := list(filter(is_number, cells)))
        if 2 * len(numbers) > len(cells) or len(numbers) > sum(map(is_word, cells))
    ]
    if any(is_word(top) for top, _ in numeric):
        return True
    if is_word(corner) and outline(corner) in (outline(row[0]) for row in below):
        return False
    return not numeric or _are_names(numeric)


def _are_names(columns: list[tuple[str, Row]]) -> bool:
    """Whether the numbers atop columns are years, doses or serial numbers, and not more values."""
    tops = np.array([to_number(top) for top, _ in columns])
    values = np.array([to_number(cell) for _, cells in columns for cell in cells])
    if np.isnan(tops).any() or len(set(tops)) < max(2, len(tops)):
        return False
    steps = np.diff(tops)
    in_order = (steps > 0).all() or (steps < 0).all()
    whole_atop_fractions = (tops % 1 == 0).all() and (values % 1 != 0).mean() > 0.8
    return bool(
        (in_order and len(tops) >= 8)
        or (len(tops) >= 3 and len(set(steps)) == 1)
        or (whole_atop_fractions and (len(tops) >= 3 or list(tops) == [0, 1]))
        or (len(values) >= 8 and tops.min() > values.max() + np.ptp(values))
    )


def _align(names: Row, width: int, below: list[Row]) -> Row:
    """One name a cell. R writes none above its row names; others leave out a trailing blank."""
    while len(names) > width and not names[-1]:
        names = names[:-1]
    if not any(any(row[len(names) :]) for row in below if len(row) == width):
        return names + [""] * (width - len(names))
    return ["", *names] if len(names) == width - 1 else names
