"""Cuts the measurements out of a grid that has a row a sample."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ...model.dataset import Dataset
from ...model.flags import flag
from ...model.notes import Note, guess
from ...model.vocabulary import (
    design_role,
    names_a_time,
)
from ...options import TableOptions
from ..grids.grid import Grid
from ..grids.marks import detection_limits
from ..messages import left_out
from .columns import holds_codes, numeric_columns
from .computed import total_columns
from .families import one_quantity
from .feature_labels import labels_from
from .ids import find_id, is_dates, is_nameless, own_columns, row_names
from .labels import EDGE, FEWEST_IN_A_PROFILE
from .serial import only_numbers_rows, serial_columns
from .wide import kind_of


def samples_in_rows(
    grid: Grid,
    ids: int | None,
    columns: list[int],
    options: TableOptions,
    labels: Collection[str],
    notes: list[Note],
) -> Dataset:
    wanted = {*labels, *options.measure}
    serial = [at for at in serial_columns(grid, columns) if grid.name(at) not in wanted]
    idle = [at for at in serial if only_numbers_rows(grid, at)]
    notes += left_out("column", "serial", list(map(grid.name, idle)))
    if orders := [grid.name(at) for at in serial if at not in idle]:
        notes.append(guess("reading.labels", names=orders))

    coded = [at for at in columns if holds_codes(grid, at) and grid.name(at) not in wanted]
    if coded:
        notes.append(guess("reading.mixed", names=list(map(grid.name, coded))))

    about = [at for at in _before_the_profile(grid, columns) if at not in serial]
    if about := [at for at in about if grid.name(at) not in wanted]:
        notes.append(guess("reading.labels", names=list(map(grid.name, about))))

    def may_be_measured(column: int) -> bool:
        name = grid.name(column)
        has_words = column in grid.words or column in grid.marks
        describes = has_words and (name in labels or design_role(name) == "code")
        describes |= column in coded or column in about
        describes |= grid.has_only_words(column) and names_a_time(name)  # as in 1.5h
        describes |= column not in grid.words and is_dates(grid, column)
        return name in options.measure or not (describes or column in serial)

    mends = f"; or name the column with {flag('label')} or {flag('exclude')}"
    measured = numeric_columns(grid, list(filter(may_be_measured, columns)), options.measure, mends)
    totals = [] if options.as_is else total_columns(grid, measured)
    totals = [at for at in totals if grid.name(at) not in wanted]
    notes += left_out("column", "summary", list(map(grid.name, totals)))
    others = sorted({*columns} - {*measured, *idle})
    measured = one_quantity(grid, [at for at in measured if at not in totals], options.layer, notes)
    if ids is not None and grid.header[ids] in labels:
        others.insert(0, ids)
    return upright(grid, ids, measured, others)


def _before_the_profile(grid: Grid, columns: list[int]) -> list[int]:
    """The numbers that stand among the columns about the samples, before a block of features.

    It starts where the header's further rows have their titles, or else past the last text.
    """
    places = {row.index(title) if title in row else 0 for title, row in grid.tiers.items()}
    start = places.pop() if len(places) == 1 < len(grid.tiers) else 0
    texts = [at for at in columns[: 2 * FEWEST_IN_A_PROFILE] if grid.is_text(at)]
    if not start and texts:
        before, after = ([at for at in columns if (at > texts[-1]) == side] for side in (0, 1))
        has_few = len(before) - len(texts) <= min(EDGE, len(after) / 10)
        start = texts[-1] if has_few and len(after) >= FEWEST_IN_A_PROFILE else 0
    return [at for at in columns if at < start and at not in grid.words]


def upright(grid: Grid, ids: int | None, measured: list[int], labels: list[int]) -> Dataset:
    features = np.array([grid.name(column) for column in measured], dtype=object)
    tiers = {title: np.array(row, dtype=object)[measured] for title, row in grid.tiers.items()}
    return Dataset(
        grid.numbers.take(measured, axis=1),
        pd.Index(row_names(grid, ids), dtype=object),
        pd.Index(features, dtype=object),
        _filled_down(grid.labels(labels)),
        kind=kind_of(grid, ""),
        feature_labels=labels_from(features, tiers),
        below_detection=grid.below_detection(measured),
        detection_limits=detection_limits(grid, measured),
        title=grid.title,
    )


def _filled_down(labels: pd.DataFrame) -> pd.DataFrame:
    """A first column that names each block of rows once, as merged cells do when saved as text."""
    if labels.empty or labels.dtypes.iloc[0] != np.dtype(object):
        return labels
    first = labels.iloc[:, 0]
    starts = np.flatnonzero(first.notna())
    lengths = np.diff(starts, append=len(first))
    if (
        len(starts) > 1
        and starts[0] == 0
        and first.dropna().is_unique
        and lengths.max() <= 2 * lengths.min() > 2
    ):
        labels.iloc[:, 0] = first.to_numpy()[starts].repeat(lengths)
    return labels


def columns_as_they_stand(grid: Grid) -> Dataset:
    """Every column of numbers is a feature, unless it is the nameless one of R or pandas."""
    own, ids = own_columns(grid), find_id(grid)
    if ids is not None and ids not in grid.words and not is_nameless(grid, ids):
        ids = None if own == grid.columns else own[0] - 1
    columns = [column for column in own if column != ids]
    texts = [column for column in columns if column in grid.words]
    return upright(grid, ids, numeric_columns(grid, columns), texts)
