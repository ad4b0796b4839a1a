"""Which columns of a long table name the samples: those that cross with its features."""

import numpy as np

from ...model.vocabulary import design_role, features_under, names_an_id, words
from ..grids.grid import Codes, Grid
from .headings import names_a_place
from .ids import own_columns
from .pivot import combined

LEAST_FILLED = 0.3  # of all pairs of a sample and a feature


def crossing_columns(grid: Grid, columns: list[int], features: int, most: int) -> tuple[int, ...]:
    """The column, or a few together, that best gives each feature one row."""
    keys = [at for at in columns if at != features and _may_name_samples(grid, at)]
    keys.sort(key=lambda at: (not names_an_id(grid.name(at)), at not in grid.words))
    chosen: tuple[int, ...] = ()
    samples, rows = np.zeros(len(grid), dtype=np.intp), np.zeros(0, dtype=np.intp)
    while keys and len(rows) < len(grid) and len(chosen) < most:
        tried = {at: _rows_a_pair(grid, combined(samples, grid.codes(at)), features) for at in keys}
        best = max(tried, key=lambda at: len(tried[at]))
        finer = combined(samples, grid.codes(best))
        if len(tried[best]) <= len(rows):
            break
        if len(tried[best]) / (finer.max() + 1) < 0.8 * len(rows) / (samples.max() + 1):
            break  # it parts the features, not the samples
        if chosen and _evenness(tried[best]) < 0.9 * _evenness(rows):
            break  # it flags some replicates, as a check of quality does
        chosen, rows, samples = (*chosen, best), tried[best], finer
    return chosen


def repeats(grid: Grid, column: int, variety: float = 0.5) -> bool:
    return 2 <= grid.count_distinct(column) <= variety * len(grid)


def _may_name_samples(grid: Grid, column: int) -> bool:
    name = grid.header[column]
    is_key = grid.is_text(column) or design_role(name) in ("code", "factor")
    is_key |= column == own_columns(grid)[0] and names_a_place(name)
    return is_key and not words(name).startswith(("well", "tech")) and repeats(grid, column)


def _rows_a_pair(grid: Grid, samples: Codes, features: int) -> Codes:
    """For each pair of a sample and a feature that occurs; none if the two do not cross."""
    rows = np.bincount(combined(samples, grid.codes(features)))
    # A list of taxa leaves out the many that a sample lacks.
    filled = 0 if features_under(grid.header[features]) == "taxon" else LEAST_FILLED
    least = max(1.5, filled * grid.count_distinct(features)) * (samples.max() + 1)
    return rows if len(rows) >= least else rows[:0]


def _evenness(rows: Codes) -> float:
    """The share of the pairs that have the usual number of rows."""
    return float(np.bincount(rows).max() / len(rows))
