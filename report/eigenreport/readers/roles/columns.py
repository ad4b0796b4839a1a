"""Which columns of a table hold numbers, and which were meant to."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from ...model.errors import ReportError
from ...model.flags import flag
from ..grids.grid import Grid
from ..grids.numerals import DECORATED, is_number
from ..messages import abridged
from .headings import names_a_code

MOST_BANDS = 20
_LIST = re.compile(r"\d+(?:(?:(?:; ?|, )\d+)+|(?:,\d+){3,})")
_OPEN_BAND = re.compile(r"\d+-")  # beside bare numbers, that is an accountant's minus
_BAND = re.compile(r"\d+\+|\d+ ?[-–] ?\d+|<\d+")


def numeric_columns(
    grid: Grid, columns: Sequence[int], required: Collection[str] = (), other_mends: str = ""
) -> list[int]:
    """Those of the columns that hold numbers. One that is spoilt by a word is an error."""
    for column in columns:
        if column in grid.words and (grid.name(column) in required or is_spoilt(grid, column)):
            raise _not_a_number(grid, column, other_mends)
    numeric = [column for column in columns if column not in grid.words]
    if not numeric:
        raise ReportError(
            f"{grid.file} has no column of measurements. "
            "Save it with a row of names above columns of plain numbers."
        )
    return numeric


def is_spoilt(grid: Grid, column: int) -> bool:
    """Whether a column with words is meant as numbers, as most of its cells or values are."""
    numbers = grid.numbers[:, column]
    numbers = numbers[~np.isnan(numbers)]
    words = grid.text(column)[grid.words[column]]
    distinct = set(words)
    return (
        len(numbers) >= len(words)
        or len(np.unique(numbers)) > len(distinct)
        or (
            all(DECORATED.fullmatch(word) or is_number(word) for word in distinct)
            and not all(map(str.isdecimal, distinct))  # digits count as words only in quotes
        )
    )


def may_be_numbers(grid: Grid, column: int) -> bool:
    """Also if none of them can be read, as under the wrong decimal mark: that must be an error."""
    return not grid.has_only_words(column) or is_spoilt(grid, column)


def holds_codes(grid: Grid, column: int) -> bool:
    """Whether whole numbers and words are levels: bands up to `3+`, strain `7A`, lists as `2;3`."""
    if column not in grid.words or (grid.numbers[:, column] % 1 > 0).any():
        return False
    if not is_spoilt(grid, column):
        return False
    if names_a_code(grid.header[column]):
        return True
    cells = grid.text(column)
    words = cells[grid.words[column]]
    distinct, numbers = set(words), set(cells) - set(words) - grid.gaps
    if len(words) >= 3 and all(map(_LIST.fullmatch, distinct)):
        return True
    if len(words) < max(3, len(cells) / 100) or len(distinct | numbers) > MOST_BANDS:
        return False
    if not numbers and all(map(_OPEN_BAND.fullmatch, distinct)):
        return True
    # 0 stands for none of the names in `0, Camelot, Freeman`.
    is_none = numbers == {"0"} and len(distinct) > 1 and all(it[0].isalpha() for it in distinct)
    return is_none or (len(words) >= len(cells) / 20 and all(map(_BAND.fullmatch, distinct)))


def _not_a_number(grid: Grid, column: int, other_mends: str) -> ReportError:
    row = int(grid.words[column].argmax())
    cell = grid.text(column)[row]
    if cell.isdecimal():
        mend = "It is in quotes, which beside bare numbers mark a category. Remove them."
    elif is_number(cell) and ("," in cell or "." in cell):
        mend = f"Use one decimal mark throughout, and name it with {flag('decimal')}."
    elif len(grid.words) > 2 and np.isnan(grid.numbers[row]).all():
        mend = "The whole row is words: remove it, so that the table has one row of names."
    else:
        mend = f"Write a plain number there, or mark it as a gap with {flag('na')}{other_mends}."
    return ReportError(
        f"{grid.file}, row {grid.row_numbers[row]}, column '{abridged(grid.name(column))}': "
        f"'{abridged(cell)}' is not a number. {mend}"
    )
