"""Columns that stand among the samples but, by their values and their place, are none."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from ...model.errors import ReportError
from ...model.flags import flag
from ..grids.grid import Grid, Mask
from ..messages import abridged
from ..samples.names import outline
from .parts import Samples
from .profiles import FEWEST_ROWS, Profiles

FAR = 3  # powers of ten from the other columns, which not even a blank is
FEW_LEVELS = 5


def unlike_columns(grid: Grid, names: Samples, listed: set[int], has_sheet: bool) -> set[int]:
    """Two signs against a column set it aside; one that is only unrelated is asked about.

    An odd `ctl_3` next to `ctl_2` needs more, since the report should show a bad sample.
    """
    columns, siblings = list(names), with_siblings(names)
    if len(columns) < 3 or listed >= {*columns}:
        return set()
    profiles, is_outside = Profiles.of(grid, columns), _outside_the_block(columns)
    is_other_kind = _is_rare(profiles.signed) | _is_rare(profiles.whole)
    if listed | siblings >= {*columns} and not (is_other_kind | is_outside).any():
        return set()
    agreement, offset = profiles.agreement, np.abs(profiles.size - np.median(profiles.size))
    levels = profiles.values.nunique().to_numpy()
    is_off = offset > max(0.5, 5 * np.median(offset))
    is_unrelated = (agreement < 0.3) & ((np.median(agreement) > 0.7) | (offset > 1.5))
    # Among fractions, a column of many different whole numbers counts something else.
    is_tally = is_other_kind & profiles.whole & (levels > FEW_LEVELS)
    # A sample that nearly failed has few values too, but mostly zeros.
    is_code = (levels <= FEW_LEVELS) & (profiles.values != 0).all().to_numpy()
    is_code &= np.median(levels) > 20 * FEW_LEVELS
    is_foreign = (
        (is_other_kind & is_unrelated)
        | (is_tally & ((agreement < 0.7) | (offset > 1.5)))
        | (is_outside & (is_off | is_unrelated))
    )
    is_suspect = is_code | (offset > FAR - is_other_kind) | (is_unrelated & has_sheet)
    found = set()
    for place, column in enumerate(columns):
        values = profiles.values[place].dropna()
        has_failed = len(values) and not values.any() and not is_outside[place]
        if column in listed or has_failed or (column in siblings and not is_foreign[place]):
            continue
        is_idle = not values.any() or (is_sorted(values) and abs(agreement[place]) < 0.3)
        if is_idle or is_foreign[place] or is_suspect[place]:
            found.add(column)
        elif is_unrelated[place]:
            name = abridged(grid.name(column))
            raise ReportError(
                f"{grid.file}: the column '{name}' is unlike the other samples. Say that it is one "
                f"with {flag('measure', name)}, or leave it out with {flag('exclude', name)}."
            )
    return found


def is_sorted(values: pd.Series) -> bool:
    """Or constant; but a sample that failed, and is all zeros, is still a sample."""
    known = values.dropna()
    is_monotone = known.is_monotonic_increasing or known.is_monotonic_decreasing
    return bool(is_monotone and (known != 0).sum() >= FEWEST_ROWS - 1)


def with_siblings(names: Samples) -> set[int]:
    """`ctl_1` beside `trt_2` is a sample, and if its values are odd the report should show it."""
    forms = {at: re.sub(r"[^\W\d_]+", "a", outline(name)) for at, name in names.items()}
    uses = Counter(forms.values())
    return {at for at, form in forms.items() if "0" in form and uses[form] > 1}


def _outside_the_block(columns: list[int]) -> Mask:
    """Where most samples stand side by side: those that other columns part from them."""
    runs = np.cumsum(np.diff(columns, prepend=columns[0]) > 1)
    lengths = np.bincount(runs)
    return np.asarray((runs != lengths.argmax()) & (2 * lengths.max() > len(columns)))


def _is_rare(has_trait: Mask) -> Mask:
    return np.not_equal(has_trait, has_trait.mean() > 0.5)
