"""Columns that number the samples, and measure nothing."""

import numpy as np

from ...model.vocabulary import names_a_batch, names_a_run_order, names_an_id, words
from ..grids.grid import Grid
from ..samples.names import outline
from .headings import names_a_quantity, names_a_row_number
from .ids import counts_up, is_whole

FEWEST_ROWS = 6


def serial_columns(grid: Grid, columns: list[int]) -> list[int]:
    """Among many columns and few rows, one may count up by chance, so only the ends are tried."""
    if len(grid) < FEWEST_ROWS:
        return []
    near = columns if len(grid) >= 20 else [*columns[:5], *columns[5:][-1:]]
    rising = (np.diff(grid.numbers[:FEWEST_ROWS], axis=0) == 1).all(axis=0)
    found = [at for at in near if rising[at] and (counts_up(grid, at) or _restarts(grid, at))]
    found = [at for at in found if not _is_an_axis(grid, at)]
    found += [at for at in columns[:5] if at not in found and _was_serial(grid, at)]
    others = sum(at not in grid.words for at in columns) - len(found)
    # In a table of x and y, an x that counts up is half of the data.
    return found if others > 1 else [at for at in found if only_numbers_rows(grid, at)]


def only_numbers_rows(grid: Grid, column: int) -> bool:
    """Whether a serial column is no year, age or order of runs, and so of no use as metadata."""
    name = grid.header[column]
    if names_a_run_order(name) or names_a_batch(name):
        return False
    is_id = names_an_id(name) or words(name) in ("", "n")
    return names_a_row_number(name) or (is_id and counts_up(grid, column))


def _is_an_axis(grid: Grid, column: int) -> bool:
    """By its name, or as one of a set such as `v1`, `v2`, `v3`. R calls row numbers `X`."""
    name = grid.header[column]
    is_one_of_a_set = "0" in outline(name) and [*map(outline, grid.header)].count(outline(name)) > 2
    return is_one_of_a_set or (names_a_quantity(name) and (name != "X" or "Y" in grid.header))


def _restarts(grid: Grid, column: int) -> bool:
    """Whether it counts anew for each of several long series."""
    numbers = grid.numbers[:, column]
    runs = np.diff(np.flatnonzero(np.diff(numbers, prepend=np.nan, append=np.nan) != 1))
    return bool(numbers[0] in (0, 1) and runs.min() >= max(20, 0.9 * runs.max()))


def _was_serial(grid: Grid, column: int) -> bool:
    """Called `No.` or `order`, and nearly a count, though rows were sorted, removed or grouped."""
    name, numbers = grid.header[column], grid.numbers[:, column]
    if not (names_a_row_number(name) or names_a_run_order(name)) or not is_whole(grid, column):
        return False
    is_crowded = len(set(numbers)) == len(numbers) and np.ptp(numbers) < 1.5 * len(numbers)
    return bool(is_crowded or (np.diff(numbers) == 1).mean() > 0.6)
