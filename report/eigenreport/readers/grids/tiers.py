"""Headers of several rows: names, with groups, labels or units above or below them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...model.notes import Note, detail
from ...model.vocabulary import is_unit, names_a_category, quantity_rank
from .grid import Grid
from .numerals import GLANCE, is_number

Row = list[str]

MOST_ROWS = 40
UNTITLED = "group"  # a row of labels that has no title of its own
QIIME_TYPES = "#q2:types"  # starts a row that says which columns are categories


def lift_header(grid: Grid, notes: list[Note]) -> Grid:
    """Move the rows that continue the header out of the data."""
    own = _without_row_numbers(grid)
    count = 0
    for row in range(min(MOST_ROWS, len(grid) - 2)):
        if _continues_header(own, row) or _is_indented(own, row):
            count = row + 1
        elif not _may_be_labels(own, row):  # numbers are labels only if words follow them
            break
    if not count:
        return grid
    cells = own.texts(range(len(own.header)))
    rows = [own.header, *([column[row] for column in cells] for row in range(count))]
    header, tiers = _stack_steps(rows)
    notes.append(detail("reading.tiers", file=grid.file, count=len(rows)))
    rest = grid.take(np.arange(len(grid)) >= count)
    for types in (row for row in rows if row[0] == QIIME_TYPES):
        for column in (at for at, it in enumerate(types) if it.lower() == "categorical"):
            rest.keep_as_text(column)
    margin = [""] * (len(grid.header) - len(header))
    tiers = {title: margin + row for title, row in tiers.items()}
    return replace(rest, header=margin + header, tiers=grid.tiers | tiers)


def _without_row_numbers(grid: Grid) -> Grid:
    """pandas numbers the further rows of a header as it does the data."""
    if grid.header[0] or len(grid.header) < 3 or (grid.numbers[:, 0] != range(len(grid))).any():
        return grid
    return replace(
        grid,
        header=grid.header[1:],
        numbers=grid.numbers[:, 1:],
        spell=lambda columns: grid.texts([column + 1 for column in columns]),
        words={column - 1: mask for column, mask in grid.words.items()},
    )


def stack(rows: list[Row]) -> tuple[Row, dict[str, Row]]:
    """One name a column, and the other rows by their titles."""
    rows = [
        rows[0],
        *(row for row in rows[1:] if row[0] != QIIME_TYPES and not _are_units(row[1:])),
    ]
    # Of two rows that tell the columns apart about as well, one without repeats is their names.
    names = max(rows, key=lambda row: len(set(row[1:]) - {""}) * (0.9 if _has_repeats(row) else 1))
    if len(set(names[1:]) - {""}) < 0.7 * max(sum(map(bool, row[1:])) for row in rows):
        others = list(map(_spread, rows[:-1]))
        columns = zip(*others, rows[-1], strict=True)
        header = [_joined(parts) for parts in columns]
    else:
        others = [_spread(row) for row in rows if row is not names]
        header = [next(filter(None, parts), "") for parts in zip(names, *rows[::-1], strict=True)]
        if names is rows[0] and any(rows[-1][1:]):  # what stands below the corner is a title
            header[0] = names[0]
    corner = rows[0][0] if rows[-1][0] in ("", rows[0][0]) else ""
    tiers: dict[str, Row] = {}
    for row in (row for row in others if any(row[1:])):
        title = _title(row, corner)
        tiers[f"{title} {len(tiers) + 1}" if title in tiers else title] = row
    return header, tiers


def _stack_steps(rows: list[Row]) -> tuple[Row, dict[str, Row]]:
    """Rows about the samples may start with their titles far from the edge, above the last row.

    That row then names the columns about the features, though not always the samples.
    """
    *upper, last = rows
    step, *others = {next((at for at, cell in enumerate(row) if cell), 0) for row in upper}
    if others or step < 2 or len(upper) < 2 or not _has_repeats(last[step:]):
        return stack(rows)
    header, tiers = stack([row[step:] for row in rows])
    margin = [""] * (step + 1)
    return last[: step + 1] + header[1:], {title: margin + it[1:] for title, it in tiers.items()}


def _joined(parts: Sequence[str]) -> str:
    """A cell that is merged over several rows counts once."""
    is_merged = len(set(parts) - {""}) == 1 and not is_number(max(parts))
    return max(parts) if is_merged else "_".join(filter(None, parts))


def _title(row: Row, corner: str) -> str:
    """A row's first cell, which may stand just before the samples and far from the edge."""
    at, first = next((at, cell) for at, cell in enumerate(row) if cell)
    if at == 0:
        return first if first != corner or names_a_category(first) else UNTITLED
    return first if at > 1 and row.count(first) == 1 else UNTITLED


def _continues_header(grid: Grid, row: int) -> bool:
    if 0 in grid.words and grid.text(0)[row] == QIIME_TYPES:
        return True
    measured = _measured(grid, row)
    if 2 * np.isfinite(grid.numbers[row, measured]).sum() > len(measured):
        return row == 0 and _numbers_replicates(grid)
    words = [grid.text(at)[row] for at in measured if at in grid.words and grid.words[at][row]]
    if not words:  # pandas gives the name of the index a row of its own
        return row > 0 and not any(text[row] for text in grid.texts(range(1, len(grid.header))))
    if not "".join(words).strip("-–"):  # no column has a unit
        return grid.text(0)[row].strip("-–").lower() in ("", "unit", "units")
    is_full = not np.isfinite(grid.numbers[row, measured]).any()
    # In the first row, one word over and over is likelier to be a sample that failed.
    is_no_sample = len(set(words)) > 1 or row > 0 or quantity_rank(words[0]) is not None
    are_labels = is_no_sample and 2 * len(words) > len(measured)
    return (is_full and _are_units(words)) or (are_labels and (is_full or len(words) > 5))


def _is_indented(grid: Grid, row: int) -> bool:
    """Whether a row starts far from the edge, with a title right below another one."""
    if not grid.words or not np.isnan(grid.numbers[row, :2]).all():
        return False
    cells = (grid.text(at)[row] for at in range(min(GLANCE, len(grid.header) - 2)))
    start = next((at for at, cell in enumerate(cells) if cell), 0)
    if start < 2 or np.isfinite(grid.numbers[row, start]):
        return False
    above = [grid.text(at)[row - 1] if row else grid.header[at] for at in range(start + 1)]
    return bool(above[start]) and not any(above[:start])


def _measured(grid: Grid, row: int) -> list[int]:
    """The columns that hold numbers below a row."""
    below = grid.numbers[row + 1 : row + GLANCE]
    return np.flatnonzero(np.isfinite(below).mean(axis=0) > 0.4).tolist()


def _may_be_labels(grid: Grid, row: int) -> bool:
    """Whether a row's numbers are small and whole, as those of a batch or an order are."""
    numbers = grid.numbers[row][np.isfinite(grid.numbers[row])]
    is_small = numbers.max(initial=0) <= 2 * len(grid.header) and not (numbers % 1).any()
    return len(grid.header) > 6 and 2 * len(grid.words) > len(grid.header) and bool(is_small)


def _numbers_replicates(grid: Grid) -> bool:
    """Whether the first row counts 1, 2, 3, 1, 2, 3 under the names of groups."""
    groups = _spread(grid.header)[1:]
    numbers = grid.numbers[0, 1:]
    is_merged = not grid.header[0] and "" in grid.header[1:-1]
    if not _has_repeats(groups) or not (is_merged or grid.text(0)[0] in ("", grid.header[0])):
        return False
    is_small = bool(np.isin(numbers, range(100)).all())
    return is_small and len(set(zip(groups, numbers, strict=True))) == len(groups)


def _are_units(cells: Row) -> bool:
    filled = [cell for cell in cells if cell.strip("-–") and not is_number(cell)]
    are_dashes = any(cells) and not "".join(cells).strip("-–")
    # Groups may be called M and F, or L and H.
    are_letters = len(filled) > 5 and all(len(cell) == 1 and cell.isupper() for cell in filled)
    return are_dashes or (2 * sum(map(is_unit, filled)) > len(filled) and not are_letters)


def _has_repeats(row: Row) -> bool:
    filled = list(filter(None, row))
    return len(set(filled)) < len(filled)


def _spread(row: Row) -> Row:
    """A label stands for the blanks to its right, as a merged cell does, unless it repeats."""
    if _has_repeats(row):
        return row
    spread = row[:2]
    for cell in row[2:]:
        spread.append(cell or spread[-1])
    return spread
