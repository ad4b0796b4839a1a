"""From a table to a matrix with one row a sample."""

from collections.abc import Collection, Sequence
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..dataset import Dataset
from ..errors import listing
from ..options import TableOptions
from .formats import Format
from .genes import are_genes
from .ids import find_id, is_row_count
from .orientation import Axis, find_samples
from .roles import are_counts, numeric_columns
from .sample_sheet import SampleSheet
from .table import Table
from .vocabulary import names_a_grouping, names_feature_ids, names_gene_annotation

_OTHER_MENDS = "; or name the column with --label or --exclude"


def to_matrix(
    table: Table,
    options: TableOptions,
    labels: Collection[str],
    known: Format | None,
    sheet: SampleSheet | None,
    notes: list[str],
) -> Dataset:
    """The measurements and the text beside them. Names may still repeat."""
    id_column = _id_column(table, options, known, notes)
    ids = _row_names(table, id_column)
    corner = "" if id_column is None else table.header[id_column]
    names = _column_names(table, options, id_column, known)
    axis = options.samples or find_samples(
        table.file, _axes(table, id_column, names), corner, known, sheet, notes
    )
    measured = _measured(table, names, options, labels, axis)
    rows = np.arange(len(ids))
    if known and known.dropped is not None:
        rows = rows[~known.dropped]
    values = table.numbers[np.ix_(rows, measured)]
    if known and known.kind == "intensities":
        values[values == 0] = np.nan
    down = pd.Index(ids[rows], dtype=object)
    across = pd.Index([names[column] for column in measured], dtype=object)
    beside = sorted(names.keys() - measured)
    if axis == "rows":
        if id_column is not None and corner in labels:
            beside.append(id_column)
        kind = _kind(values, known, are_genes(list(across)))
        return Dataset(values, down, across, table.labels(beside).iloc[rows], kind)
    if beside:
        left_out = listing(names[column] for column in beside)
        notes.append(f"Columns that describe the features were left out: {left_out}.")
    kind = _kind(values, known, names_feature_ids(corner) or are_genes(list(down)))
    return Dataset(values.T, across, down, pd.DataFrame(index=range(len(across))), kind)


def _id_column(
    table: Table, options: TableOptions, known: Format | None, notes: list[str]
) -> int | None:
    if known and not options.id:
        column: int | None = known.id
    else:
        column = find_id(table, options.id, barred={*options.exclude, *options.measure})
    if column is None:
        notes.append(f"No column of {table.file} was taken as ids, so its rows were numbered.")
    elif not options.id:
        name = (
            f"the column '{table.header[column]}'" if table.header[column] else "a nameless column"
        )
        notes.append(f"The rows of {table.file} take their names from {name}.")
    return column


def _row_names(table: Table, id_column: int | None) -> NDArray[np.object_]:
    if id_column is None:
        return np.arange(1, len(table.numbers) + 1).astype(str).astype(object)
    return table.text(id_column)


def _column_names(
    table: Table, options: TableOptions, id_column: int | None, known: Format | None
) -> dict[int, str]:
    """Every column that may hold measurements or labels."""
    if known and known.samples is not None:
        names = known.samples
    else:
        names = {column: table.name(column) for column in table.columns if column != id_column}
        first = table.columns[0]
        if (
            id_column is not None
            and table.name(first) not in options.measure
            and is_row_count(table, first)
        ):
            names.pop(first, None)
    return {column: name for column, name in names.items() if name not in options.exclude}


def _axes(table: Table, id_column: int | None, names: dict[int, str]) -> dict[Axis, Sequence[str]]:
    with_numbers = ~np.isnan(table.numbers).all(axis=0)
    return {
        "rows": [] if id_column is None else list(table.text(id_column)),
        "columns": [name for column, name in names.items() if with_numbers[column]],
    }


def _measured(
    table: Table, names: dict[int, str], options: TableOptions, labels: Collection[str], axis: Axis
) -> list[int]:
    def describes(column: int, name: str) -> bool:
        if name in options.measure:
            return False
        if axis == "columns":
            return name in options.label or names_gene_annotation(name)
        return column in table.words and (name in labels or names_a_grouping(name))

    candidates = [column for column, name in names.items() if not describes(column, name)]
    return numeric_columns(table, candidates, options.measure, _OTHER_MENDS)


def _kind(
    values: NDArray[np.float64], known: Format | None, genes: bool
) -> Literal["counts", "intensities", "expression", "other"]:
    if known:
        return known.kind
    if not genes:
        return "other"
    return "counts" if are_counts(values) else "expression"
