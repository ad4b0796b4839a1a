"""Numbers that stand among the samples, but describe the features."""

import numpy as np
import pandas as pd

from ...model.notes import Note
from ...model.vocabulary import names_an_annotation
from ...options import TableOptions
from ..grids.grid import Grid
from ..grids.numerals import is_number
from ..messages import left_out
from ..samples.sheet import SampleSheet
from .columns import holds_codes, is_spoilt
from .computed import computed_columns
from .families import Families, find_families
from .profiles import FEWEST_ROWS, MOST_ROWS, Profiles
from .unlike import is_sorted, unlike_columns, with_siblings


def sample_columns(
    grid: Grid,
    columns: list[int],
    options: TableOptions,
    sheet: SampleSheet | None,
    notes: list[Note],
) -> Families:
    """A column that the user or the sample sheet calls a sample is one, however it looks."""
    names = {at: grid.name(at) for at in columns}
    listed = {at for at in columns if names[at] in options.measure}
    spoilt = {at for at in grid.words if is_spoilt(grid, at) and not holds_codes(grid, at)}
    numeric = [at for at in columns if at in listed or at not in grid.words or at in spoilt]
    numeric += [
        at
        for at in with_siblings(names) - {*numeric}
        if all(map(is_number, {*grid.text(at)} - grid.gaps))
    ]
    if sheet and numeric:
        rows = sheet.match([names[at] for at in numeric])[1]
        listed |= {at for at, row in zip(numeric, rows, strict=True) if row is not None}
    named = (
        {at for at in numeric if names_an_annotation(names[at])} | _unlabelled(grid, numeric)
    ) - listed
    kept = {at: names[at] for at in numeric if at not in named and names[at] not in options.label}
    families = {"": kept}
    if options.layer or not (options.as_is or listed >= {*kept}):
        families = find_families(grid, kept, options.layer)
    rest = {*columns}.difference(*families.values())
    notes += left_out(
        "column", "annotation", [names[at] for at in sorted(rest)], rest.isdisjoint(numeric)
    )
    if "" not in families or len(kept) < 3 or len(grid) < FEWEST_ROWS or options.as_is:
        return families
    computed = computed_columns(grid, list(kept)) - listed if {*kept} - listed else set()
    notes += left_out("column", "computed", [kept.pop(at) for at in sorted(computed)])
    unlike = unlike_columns(grid, kept, listed, bool(listed and sheet))
    notes += left_out("column", "unlike", [kept.pop(at) for at in sorted(unlike)])
    return {"": kept}


def _unlabelled(grid: Grid, columns: list[int]) -> set[int]:
    """Where rows of the header describe the samples: the columns without, and groups' averages."""
    labels = {at: {row[at].lower() for row in grid.tiers.values()} - {""} for at in columns}
    found = {at for at in columns if not labels[at] or labels[at] & {"average", "mean", "stdev"}}
    return found if 2 * len(found) < len(columns) and not grid.program else set()


def without_feature_rows(
    grid: Grid, ids: int | None, columns: list[int], notes: list[Note]
) -> Grid:
    """Where the samples are in rows, the first or last few may describe the features likewise."""
    if ids is None or len(columns) < FEWEST_ROWS or len(grid) < 5:
        return grid
    rows = sorted({*range(3), *range(0, len(grid), len(grid) // 20 + 1), *range(len(grid))[-3:]})
    profiles = Profiles(pd.DataFrame(grid.numbers[np.ix_(rows, columns[:MOST_ROWS])].T))
    are_sorted = profiles.values.apply(is_sorted).to_numpy()
    are_alike = np.median(profiles.agreement) > 0.7
    names = grid.text(ids)
    siblings = with_siblings({row: names[row] for row in rows})
    found = [
        row
        for place, row in enumerate(rows)
        if row not in siblings and abs(profiles.agreement[place]) < 0.5
        if (are_sorted[place] and are_sorted.mean() < 0.3 and are_alike)
        or (names_an_annotation(names[row]) and (are_alike or are_sorted[place]))
    ]
    notes += left_out("row", "annotation", list(names[found]))
    return grid.take(~np.isin(np.arange(len(grid)), found)) if found else grid
