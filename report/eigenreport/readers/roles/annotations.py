"""Numbers that stand among the samples, but describe the features."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from ...model.errors import ReportError
from ...model.flags import flag
from ...model.notes import Note
from ...model.vocabulary import names_an_annotation
from ...options import TableOptions
from ..grids.grid import Grid, Mask
from ..grids.numerals import is_number
from ..messages import abridged, left_out
from ..samples.names import outline
from ..samples.sheet import SampleSheet
from .columns import holds_codes, is_spoilt
from .computed import computed_columns
from .families import Families, find_families
from .parts import Samples
from .profiles import FEWEST_ROWS, MOST_ROWS, Profiles

FAR = 3  # powers of ten from the other columns; one less for values of another kind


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
        for at in _with_siblings(names) - {*numeric}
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
    unlike = _unlike(grid, kept, listed, bool(listed and sheet))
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
    is_sorted = profiles.values.apply(_is_sorted).to_numpy()
    are_alike = np.median(profiles.agreement) > 0.7
    names = grid.text(ids)
    siblings = _with_siblings({row: names[row] for row in rows})
    found = [
        row
        for place, row in enumerate(rows)
        if row not in siblings and abs(profiles.agreement[place]) < 0.5
        if (is_sorted[place] and is_sorted.mean() < 0.3 and are_alike)
        or (names_an_annotation(names[row]) and (are_alike or is_sorted[place]))
    ]
    notes += left_out("row", "annotation", list(names[found]))
    return grid.take(~np.isin(np.arange(len(grid)), found)) if found else grid


def _is_sorted(values: pd.Series) -> bool:
    """Or constant; but a sample that failed, and is all zeros, is still a sample."""
    known = values.dropna()
    is_sorted = known.is_monotonic_increasing or known.is_monotonic_decreasing
    return bool(is_sorted and (known != 0).sum() >= FEWEST_ROWS - 1)


def _with_siblings(names: Samples) -> set[int]:
    """`ctl_1` beside `trt_2` is a sample, and if its values are odd the report should show it."""
    forms = {at: re.sub(r"[^\W\d_]+", "a", outline(name)) for at, name in names.items()}
    uses = Counter(forms.values())
    return {at for at, form in forms.items() if "0" in form and uses[form] > 1}


def _is_rare(has_trait: Mask) -> Mask:
    return np.not_equal(has_trait, has_trait.mean() > 0.5)


def _unlike(grid: Grid, names: Samples, listed: set[int], has_sheet: bool) -> set[int]:
    columns, siblings = list(names), _with_siblings(names)
    if len(columns) < 3 or listed >= {*columns}:
        return set()
    profiles = Profiles.of(grid, columns)
    is_other_kind = _is_rare(profiles.signed) | _is_rare(profiles.whole)
    if listed | siblings >= {*columns} and not is_other_kind.any():
        return set()
    agreement, offset = profiles.agreement, np.abs(profiles.size - np.median(profiles.size))
    is_unrelated = (agreement < 0.3) & ((np.median(agreement) > 0.7) | (offset > 1.5))
    # Among fractions, a column of many different whole numbers counts something else.
    is_tally = (
        _is_rare(profiles.whole) & profiles.whole & (profiles.values.nunique() > 5).to_numpy()
    )
    is_foreign = (is_other_kind & is_unrelated) | (is_tally & ((agreement < 0.7) | (offset > 1.5)))
    is_apart = is_unrelated | is_foreign | (offset > FAR - is_other_kind)
    found = set()
    for place, column in enumerate(columns):
        values = profiles.values[place].dropna()
        has_failed = len(values) and not values.any()
        is_sibling = column in siblings and not is_foreign[place]
        if column in listed or is_sibling or has_failed:
            continue
        is_idle = _is_sorted(values) and abs(agreement[place]) < 0.3
        if is_idle or values.empty or (is_apart[place] and (is_other_kind[place] or has_sheet)):
            found.add(column)
        elif is_apart[place]:
            name = abridged(grid.name(column))
            raise ReportError(
                f"{grid.file}: the column '{name}' is unlike the other samples. Say that it is one "
                f"with {flag('measure', name)}, or leave it out with {flag('exclude', name)}."
            )
    return found
