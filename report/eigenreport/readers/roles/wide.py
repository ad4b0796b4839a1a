"""Cuts the measurements out of a grid that has a row a feature."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...model.dataset import Dataset, Kind
from ...model.errors import ReportError
from ...model.flags import flag
from ...model.notes import Note
from ...model.vocabulary import words
from ...options import TableOptions
from ..grids.grid import Grid, Mask, Text, grid_of_text
from ..grids.marks import has_cycles
from ..messages import choose_layer, left_out
from .columns import numeric_columns
from .feature_labels import label_columns, labels_from
from .ids import is_whole, row_names, variety
from .parts import Wide


def cut(grid: Grid, wide: Wide, options: TableOptions, notes: list[Note]) -> Dataset:
    layers = {name: samples for name, samples in wide.layers.items() if samples or not name}
    layer = "" if "" in layers else choose_layer(grid.file, layers, options.layer, notes)
    grid.aliases += layers[layer].values()
    names = {
        column: name
        for column, name in layers[layer].items()
        if name not in options.exclude and grid.name(column) not in options.exclude
    }
    grid = wanted_rows(grid, wide.ids, wide.unwanted, notes)
    mends = f"; or name the column with {flag('exclude')}"
    columns = numeric_columns(grid, list(names), list(map(grid.name, names)), mends)
    features = row_names(grid, wide.ids)
    tiers = {title: [row[at] for at in columns] for title, row in grid.tiers.items()}
    below = grid.below_detection(columns)
    beside = label_columns(grid, wide.ids, options.exclude)
    return Dataset(
        grid.numbers.take(columns, axis=1).T,
        pd.Index([names[column] for column in columns], dtype=object),
        pd.Index(features, dtype=object),
        grid_of_text(grid.file, tiers, len(columns)).labels(range(len(tiers))),
        kind=kind_of(grid, layer or _shared_quantity(list(names.values()))),
        feature_labels=labels_from(features, beside or _names_of_numbers(grid, wide, options)),
        below_detection=None if below is None else below.T,
        title=grid.title,
    )


def _names_of_numbers(grid: Grid, wide: Wide, options: TableOptions) -> dict[str, Text]:
    """Where the ids are bare numbers, the first distinct text says more, whatever its heading."""
    if wide.ids is None or wide.ids in grid.words or not is_whole(grid, wide.ids):
        return {}
    shown = (at for at in sorted(grid.words) if grid.name(at) not in options.exclude)
    names = next((at for at in shown if grid.is_text(at) and variety(grid, at) > 0.9), None)
    return {} if names is None else {"name": grid.text(names)}


def wanted_rows(
    grid: Grid, ids: int | None, unwanted: Mapping[str, Mask], notes: list[Note]
) -> Grid:
    kept = np.ones(len(grid), dtype=bool)
    for why, rows in unwanted.items():
        if rows.any():
            notes += left_out("row", why, list(row_names(grid, ids)[rows & kept]), sure=True)
            kept &= ~rows
    if not kept.any():
        raise ReportError(
            f"{grid.file} has only controls, decoys or rows without a name. "
            "Name the samples and the features, and export it again."
        )
    return grid if kept.all() else grid.take(kept)


def _shared_quantity(names: list[str]) -> str:
    """Columns keep their whole names where a sample sheet lists them so."""
    return "intensity" if all("intensit" in name.lower() for name in names) else ""


def kind_of(grid: Grid, layer: str) -> Kind:
    """What the name of the values, or their marks, give away."""
    if has_cycles(grid) or re.fullmatch(r"c[tq](?: mean| value)?", words(layer)):
        return "ct"
    if re.search("intensit|lfq|peak area", words(layer)):
        return "intensities"
    return "counts" if words(layer).endswith("spectral count") else "other"
