"""Where a table starts among the lines of a file, and what its columns are called."""

import re
from dataclasses import dataclass
from itertools import islice
from statistics import median_low

import numpy as np

from ..errors import ReportError, counted
from .numerals import GAPS, is_number, is_word
from .rows import GLANCE, is_blank, is_comment, split, usual_length
from .vocabulary import names_an_id

Row = list[str]


@dataclass(frozen=True)
class Header:
    names: Row  # one for each cell of a row; empty where the file gives none
    end: int  # the index of the first line below it


def find_header(
    file: str, lines: list[str], separator: str, stated: bool | None, notes: list[str]
) -> Header:
    """Look past titles and comments for the table's first row, and decide whether it is names."""
    rows = _first_rows(lines, separator)
    if len(rows) < 2:
        cause = "has a header but no rows below it" if rows else "holds no table"
        raise ReportError(f"{file} {cause}. Save or download it again.")
    width = usual_length(list(rows.values())[len(rows) // 2 :])
    top = _table_top(rows)
    first, *below = (row for index, row in rows.items() if index >= top)
    named = _is_header(first, below) if stated is None else stated
    above = _line_above(lines[top - 1] if top else "", separator)
    if not named and stated is None and above:
        if len(above) in (width - 1, width):
            first, top, named = above, top - 1, True
        elif not is_comment(lines[top - 1]):
            raise ReportError(
                f"{file}, row {top} has {counted(len(above), 'name')} for {width:,} columns. "
                "Give each column a name, or say that there are none with --no-header."
            )
    if skipped := sum(not is_blank(line, separator) for line in lines[:top]):
        notes.append(f"The table in {file} starts below {counted(skipped, 'line')} of other text.")
    if not named:
        notes.append(f"The first row of {file} was read as data, so its columns were numbered.")
        return Header([""] * width, top)
    return Header(_align(first, width, below), top + 1)


def _first_rows(lines: list[str], separator: str) -> dict[int, Row]:
    wanted = (
        (index, line)
        for index, line in enumerate(lines)
        if not is_blank(line, separator) and not is_comment(line)
    )
    return {index: split(line, separator) for index, line in islice(wanted, GLANCE)}


def _line_above(line: str, separator: str) -> Row:
    """A header may pass for a comment, as `#OTU ID` and `# x y` do, or for a title."""
    return [] if is_blank(line, separator) else split(line.lstrip("# "), separator)


def _table_top(rows: dict[int, Row]) -> int:
    """The first row that is no title: titles fill few cells, or stand apart above the names."""
    filled = {index: sum(map(bool, row)) for index, row in rows.items()}
    usual = median_low(list(filled.values())[len(rows) // 2 :])
    full = [
        index
        for index, row in rows.items()
        if 2 * filled[index] > usual or (len(row) > 1 and row[1] and not row[0])
    ]
    numbers = {index: sum(map(is_number, rows[index][:GLANCE])) for index in full}
    for index in full[1:-1]:
        if index - 1 not in rows and not numbers[index] and numbers.get(index + 1):
            apart = [filled[earlier] for earlier in full if earlier < index]
            if max(apart) <= min(2, filled[index]):
                return index
    return full[0] if full else min(rows)


def _is_header(first: Row, below: list[Row]) -> bool:
    """Whether a row differs in kind from those below it."""
    if not below or not first[0] or names_an_id(first[0]):
        return True
    columns = {
        position: [row[position] for row in below if position < len(row)]
        for position in range(len(first))
        if position < GLANCE or position == len(first) - 1
    }
    numeric = [
        position
        for position, cells in columns.items()
        if sum(map(is_number, cells)) > sum(map(is_word, cells))
    ]
    tops = [first[position] for position in numeric]
    if any(map(is_word, tops)):
        return True
    if not numeric:
        return not any(first[at] in cells for at, cells in columns.items() if first[at])
    if is_word(first[0]) and _outline(first[0]) in map(_outline, columns[0]):
        return False
    return _are_names(tops, [cell for position in numeric for cell in columns[position]])


def _outline(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)


def _are_names(numbers: Row, values: Row) -> bool:
    """Whether numbers are years, doses, wavelengths or serial numbers, and not more values."""
    if len(set(numbers)) < max(2, len(numbers)) or GAPS.intersection(numbers):
        return False
    fractions = sum(is_number(cell) and not cell.lstrip("-").isdecimal() for cell in values)
    if all(map(str.isdecimal, numbers)) and fractions > 0.9 * len(values):
        return len(numbers) > 2 or numbers == ["0", "1"]
    try:
        steps = np.diff([float(number.replace(",", ".")) for number in numbers])
    except ValueError:
        return False
    in_order = bool((steps > 0).all() or (steps < 0).all())
    return in_order and (len(numbers) >= 8 or (len(numbers) >= 3 and len(set(steps)) == 1))


def _align(names: Row, width: int, below: list[Row]) -> Row:
    """One name a cell. R writes none above its row names; others leave out a trailing blank."""
    while len(names) > width and not names[-1]:
        names = names[:-1]
    if len(names) == width - 1 and any(row[-1] for row in below if len(row) == width):
        return ["", *names]
    used = any(any(row[len(names) :]) for row in below)
    return names if used else names + [""] * (width - len(names))
