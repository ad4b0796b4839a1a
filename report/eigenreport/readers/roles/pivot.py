"""Spreads a long table, which has a row a measurement, into a matrix."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...model.dataset import Dataset
from ...model.notes import Note, guess
from ...model.vocabulary import features_under
from ...options import TableOptions
from ..grids.grid import Codes, Grid, Mask, first_rows
from ..limits import check_size
from ..messages import choose_layer
from .columns import numeric_columns
from .feature_labels import label_columns, labels_from
from .ids import column_called, own_columns
from .parts import Long
from .wide import kind_of, wanted_rows


def pivot(grid: Grid, long: Long, options: TableOptions, notes: list[Note]) -> Dataset:
    if options.sample_column:
        long = Long(
            tuple(column_called(grid, it) for it in options.sample_column),
            long.ids,
            long.layers,
            long.unwanted,
        )
    layer = choose_layer(grid.file, long.layers, options.value_column or options.layer, notes)
    grid = wanted_rows(grid, long.ids, long.unwanted, notes)
    unnamed = _are_blank(grid, long.samples) | _are_blank(grid, [long.ids])
    grid = wanted_rows(grid, None, {"unnamed": unnamed}, notes)
    [column] = numeric_columns(grid, [long.layers[layer]], [layer])
    samples, features = codes(grid, long.samples), codes(grid, [long.ids])
    shape = int(samples.max()) + 1, int(features.max()) + 1
    check_size(grid.file, values=shape[0] * shape[1])
    names = {"samples": list(map(grid.name, long.samples)), "features": grid.name(long.ids)}
    notes.append(guess("reading.long", (), file=grid.file, **names))
    cells = samples * shape[1] + features
    values = _averages(grid.numbers[:, column], cells, shape, notes)
    below = np.zeros(shape, dtype=bool)
    below.flat[cells[grid.marks.get(column, [])]] = True
    of_samples, of_features = first_rows(samples), first_rows(features)
    ids = grid.text(long.ids)[of_features]
    labels = label_columns(grid, long.ids, options.exclude)
    beside = {name: text[of_features] for name, text in labels.items()}
    heading = grid.header[long.ids]
    parts = zip(*(text[of_samples] for text in grid.texts(long.samples)), strict=True)
    return Dataset(
        values,
        pd.Index(map("_".join, parts), dtype=object),
        pd.Index(ids, dtype=object),
        _about_samples(grid, long, samples, options).iloc[of_samples].reset_index(drop=True),
        kind=kind_of(grid, layer),
        feature_word=features_under(heading) or features_under(heading, surely=False) or "feature",
        feature_labels=labels_from(ids, beside),
        below_detection=below & np.isnan(values) if below.any() else None,
    )


def _are_blank(grid: Grid, columns: Sequence[int]) -> Mask:
    """An empty well has no sample. One that is called NA is still a sample."""
    blanks = (
        grid.text(at) == "" if at in grid.words else np.isnan(grid.numbers[:, at]) for at in columns
    )
    return np.logical_and.reduce(list(blanks))


def codes(grid: Grid, columns: Sequence[int]) -> Codes:
    return reduce(combined, map(grid.codes, columns))


def combined(first: Codes, second: Codes) -> Codes:
    return pd.factorize(first * (second.max() + 1) + second)[0]


def follows(column: Codes, key: Codes) -> bool:
    """Whether a column has one value for each level of the key."""
    return bool((column == column[first_rows(key)][key]).all())


def describes(grid: Grid, column: int, key: Codes) -> bool:
    """Whether a column varies, but only with the key."""
    return bool(grid.codes(column).any()) and follows(grid.codes(column), key)


def _averages(
    values: NDArray[np.float64], cells: Codes, shape: tuple[int, int], notes: list[Note]
) -> NDArray[np.float64]:
    """Technical replicates give their mean. A report on peptides repeats each protein's value."""
    known = ~np.isnan(values)
    values, cells = values[known], cells[known]
    matrix = np.full(shape[0] * shape[1], np.nan)
    matrix[cells] = values
    if len(differing := np.unique(cells[matrix[cells] != values])):
        means = np.bincount(cells, values)[differing] / np.bincount(cells)[differing]
        matrix[differing] = means
        notes.append(guess("reading.averaged", count=len(differing)))
    return matrix.reshape(shape)


def _about_samples(grid: Grid, long: Long, samples: Codes, options: TableOptions) -> pd.DataFrame:
    """The columns with one value a sample, but for its name and for constants."""
    wanted = (*options.label, options.group, options.subject)
    name = (
        long.samples if len(long.samples) == 1 and grid.name(long.samples[0]) not in wanted else ()
    )
    others = [at for at in own_columns(grid) if at not in (*name, long.ids, *long.layers.values())]
    return grid.labels([at for at in others if describes(grid, at, samples)])
