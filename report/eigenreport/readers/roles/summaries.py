"""Rows that are computed from the others, such as totals and means, and would pass for outliers."""

import warnings
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...model.notes import Note
from ..grids.grid import Grid, Mask, Text
from ..grids.numerals import GLANCE
from ..messages import left_out
from ..samples.names import outline
from .ids import own_columns
from .profiles import rounding

Array = NDArray[np.float64]

MOST_AT_THE_FOOT = 12
_TOTALS = {"total", "totals", "grand total", "subtotal", "sum", "mean", "average"}
_OTHERS = """avg median min minimum max maximum sd stdev std se sem var variance cv n count all
    range iqr skew skewness kurtosis mode 25% 50% 75%"""
_TITLES = {*_TOTALS, *_OTHERS.split(), "std dev", "std. dev", "standard deviation"}
_SPELLED_TITLES = {title + end for title in _TITLES for end in ("", ".", ":")}


def _count(values: Array, axis: int) -> Any:
    return np.isfinite(values).sum(axis=axis)


_sd = partial(np.nanstd, ddof=1)
# No row is equal to one of these by chance.
_TELLING: list[Callable[..., Any]] = [
    np.nansum,
    np.nanmean,
    _sd,
    np.nanstd,
    partial(np.nanvar, ddof=1),
]
_PLAIN: list[Callable[..., Any]] = [
    np.nanmin,
    np.nanmax,
    _count,
    lambda values, axis: np.subtract(np.nanmax(values, axis), np.nanmin(values, axis)),
    *(partial(np.nanquantile, q=share) for share in (0.25, 0.5, 0.75)),
    lambda values, axis: _sd(values, axis) / _count(values, axis) ** 0.5,
    lambda values, axis: _sd(values, axis) / np.nanmean(values, axis),
    lambda values, axis: 100 * _sd(values, axis) / np.nanmean(values, axis),
]


def without_summaries(grid: Grid, notes: list[Note]) -> Grid:
    """The values decide. A title only tells where to look, but for a total at the foot."""
    columns = [at for at in own_columns(grid) if not grid.is_text(at)][:GLANCE]
    titles = _titles(grid)
    with warnings.catch_warnings(action="ignore"):  # columns that are all gaps
        values = grid.numbers[:, columns]
        found = set(_at_the_foot(values, titles, _named_apart(grid)))
        found |= _among_the_rows(
            values, {row: it for row, it in titles.items() if row not in found}, found
        )
        if len(grid) > 4 and _starts_with_total(values, found):
            found.add(0)
    if not found:
        return grid
    names = [titles.get(row, f"row {grid.row_numbers[row]}") for row in sorted(found)]
    notes += left_out("row", "summary", names)
    return grid.take(~np.isin(np.arange(len(grid)), list(found)))


def counted_twice(names: Text, are_taxa: bool) -> dict[str, Mask]:
    """The row `a` is the sum of rows such as `a|b`.

    MetaPhlAn lists every rank, and the lowest is read. HUMAnN splits each pathway among the taxa
    that have it, and the whole is read.
    """
    if "|" not in "".join(names):
        return {}
    parents, _, members = zip(*(name.rpartition("|") for name in names), strict=True)
    if are_taxa:
        return {"ranks": pd.Index(names).isin(parents)}
    are_taxon = pd.Index(members).str.startswith(("g__", "s__", "unclassified"))
    return {"strata": pd.Index(parents).isin(names) & are_taxon}


def _titles(grid: Grid) -> dict[int, str]:
    titles: dict[int, str] = {}
    for column in sorted(grid.words)[:3]:
        text, cells = grid.text(column), grid.distinct(column)
        if not _SPELLED_TITLES.isdisjoint(map(str.lower, cells)):
            found = [cell for cell in cells if cell.lower() in _SPELLED_TITLES]
            titles |= {row: it for it in found for row in np.flatnonzero(text == it).tolist()}
    return titles


def _named_apart(grid: Grid) -> set[int]:
    """The last rows whose names break the pattern of the first, as `95% CI` does below `W01`."""
    if not grid.words:
        return set()
    names = grid.text(min(grid.words))
    usual = set(map(outline, names[: max(3, len(names) - MOST_AT_THE_FOOT)][-GLANCE:]))
    if len(usual) > 3 or not all("0" in it for it in usual):
        return set()
    foot = range(len(names))[-MOST_AT_THE_FOOT:]
    return {
        row for row in foot if outline(names[row]) not in usual and not names[row][-1:].isdigit()
    }


def _at_the_foot(values: Array, titles: dict[int, str], apart: set[int]) -> range:
    """The longest run of last rows that holds a sure summary of those above it, and no sample."""
    height, uses = len(values), Counter(titles.values())
    titles = {row: title for row, title in titles.items() if uses[title] == 1}
    for start in range(max(min(3, height - 1), height - MOST_AT_THE_FOOT, 1), height):
        if not _may_start(values, start, titles):
            continue
        body, foot = values[:start], range(start, height)
        doubtful = [row for row in foot if not _is_surely(values[row], titles.get(row), body)]
        if len(doubtful) == len(foot):
            continue
        # Below a summary, its name is enough to show that a row is no sample.
        unnamed = [row for row in doubtful if row == start or not (row in titles or row in apart)]
        if all(_equals(values[row], body, _PLAIN, 3) for row in unnamed):
            return foot
    return range(0)


def _is_surely(row: Array, title: str | None, body: Array) -> bool:
    if title is None:
        return len(body) > 3 and _equals(row, body, _TELLING, 3)
    return title.lower().rstrip(":") in _TOTALS or _equals(row, body, _TELLING + _PLAIN, 1)


def _may_start(values: Array, start: int, titles: dict[int, str]) -> bool:
    """A quick look at three columns spares a long table the statistics of all of them."""
    if start in titles:
        return True
    if (values[:start][-1000:] == values[start]).all(axis=1).any():  # one more gene without reads
        return False
    few = values[:, :3]
    return _equals(few[start], few[:start], [*_TELLING, np.nanmin, np.nanmax, _count], 1)


def _starts_with_total(values: Array, summaries: set[int]) -> bool:
    rest = ~np.isin(np.arange(len(values)), [0, *summaries])
    first_look = np.isclose(values[0, :3], np.nansum(values[rest, :3], axis=0), 0.01, 1)
    return bool(first_look.any()) and _equals(values[0], values[rest], [np.nansum], 3)


def _among_the_rows(values: Array, titled: dict[int, str], foot: set[int]) -> set[int]:
    """Subtotals of the block above them, and titled rows anywhere that summarise all the others."""
    if not 0 < len(titled) <= min(500, len(values) / 2):  # many are a level, such as N for no
        return set()
    others = np.delete(values, [*titled, *foot], axis=0)
    found, start, block = set(), 0, values[:0]
    for row in sorted(titled):
        block = values[start:row] if row > start else block
        bodies = (body for body in (block, others) if len(body) > 1)
        # A sample called Max may well be the largest, but seldom next to one called Min.
        statistics = _TELLING + _PLAIN if titled.keys() & {row - 1, row + 1} else _TELLING
        least = 2 if titled[row].lower() in _TOTALS else 3
        if any(_equals(values[row], body, statistics, least) for body in bodies):
            found.add(row)
            start = row + 1
    return found


def _equals(row: Array, body: Array, statistics: list[Callable[..., Any]], least: int) -> bool:
    """Whether a row is one statistic of the body, as far as its rounding tells."""
    spread = np.nanmax(body, axis=0) - np.nanmin(body, axis=0)
    telling = np.isfinite(row) & (spread > 0)
    if telling.sum() < least:
        return False
    row, body, spread = row[telling], body[:, telling], spread[telling]
    slack = np.minimum(rounding(row), spread / 50) + 1e-6 * np.abs(row)
    return any((np.abs(statistic(body, axis=0) - row) <= slack).all() for statistic in statistics)
