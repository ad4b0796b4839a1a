"""Columns that are computed from the samples beside them, such as a total or a group's mean."""

import numpy as np
from numpy.typing import NDArray

from ..grids.grid import Grid
from .headings import names_a_total
from .profiles import FEWEST_ROWS, MOST_ROWS, Profiles, rounding

Array = NDArray[np.float64]

MOST_SOLVED = 300  # columns, among which to look for one that is a sum of others
FEW_FEATURES = 50
MOST_COMPARED = 500  # rows, on which a column must equal a statistic


def computed_columns(grid: Grid, columns: list[int]) -> set[int]:
    """Those that are the sum or the mean of some others, or a statistic of all the others."""
    values = Profiles.of(grid, columns).values.dropna().to_numpy()
    if len(values) < max(FEWEST_ROWS, 2 * len(columns)) or len(columns) > MOST_SOLVED:
        return set()
    found = _sums(values)
    some = values[:: len(values) // MOST_COMPARED + 1]
    for place in sorted({0, 1, *range(max(0, len(columns) - 4), len(columns))} - found):
        others = [at for at in range(len(columns)) if at != place and at not in found]
        before = [at for at in others if at < place]  # more statistics may follow it
        if any(_is_statistic(some[:, place], some[:, it]) for it in (others, before)):
            found.add(place)
    return {columns[place] for place in found}


def _is_statistic(column: Array, parts: Array) -> bool:
    if parts.shape[1] < 3:
        return False
    sd, mean = parts.std(1, ddof=1), parts.mean(1)
    cv = sd / np.where(mean == 0, 1, mean)
    statistics = (np.median(parts, 1), parts.max(1), sd, sd**2, cv, 100 * cv)
    return _agree(column, *statistics, share=0.995)


def total_columns(grid: Grid, columns: list[int]) -> list[int]:
    """Among many features: a last column that is called a total or mean, and is that of the rest.

    Among few it stays: the analysis finds it by regression, and shows it beside the components.
    """
    if len(columns) < 4 or not names_a_total(grid.header[columns[-1]]):
        return []
    values = grid.numbers[:MOST_ROWS, columns]
    values = values[~np.isnan(values).any(axis=1)]
    if len(values) < FEWEST_ROWS or len(columns) <= min(FEW_FEATURES, len(values) - 10):
        return []
    last, parts = values[:, -1], values[:, :-1]
    return columns[-1:] if _agree(last, parts.sum(1), parts.mean(1)) else []


def _sums(values: Array) -> set[int]:
    """Each column is regressed on those before it, and then on those after it."""
    scaled = values / np.maximum(np.abs(values).max(axis=1, keepdims=True), 1e-300)
    products = scaled.T @ scaled
    products += np.diag(1e-10 * products.diagonal() + 1e-30)  # sums make it singular
    found: set[int] = set()
    for order in (np.arange(values.shape[1]), np.arange(values.shape[1])[::-1]):
        order = order[~np.isin(order, list(found))]
        left = np.linalg.cholesky(products[np.ix_(order, order)]).diagonal()
        for at in np.flatnonzero(left < 0.02 * products.diagonal()[order] ** 0.5):
            before = [it for it in order[:at] if it not in found]
            weights = np.linalg.solve(products[np.ix_(before, before)], products[before, order[at]])
            parts = values[:, before][:, weights > weights.max(initial=0) / 2]
            own = values[:, order[at]]
            if parts.shape[1] > 1 and _agree(own, parts.sum(1), parts.mean(1)):
                found.add(int(order[at]))
    return found


def _agree(values: Array, *candidates: Array, share: float = 0.98) -> bool:
    """Whether the values are one of the candidates, whose parts may have been rounded as well."""
    slack = min(rounding(values) * (1 + (values % 1).any()), np.std(values) / 100)
    slack += 1e-4 * np.abs(values)
    for computed in candidates:
        telling = (values != 0) | (computed != 0)
        is_close = (np.abs(values - computed) <= slack)[telling]
        if len(is_close) >= FEWEST_ROWS and is_close.mean() >= share:
            return True
    return False
