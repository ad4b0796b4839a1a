"""The steps from a file of measurements to a `Dataset`."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from ..dataset import Dataset
from ..errors import ReportError, counted, listing
from ..options import FileOptions, TableOptions
from .files import HDF5, signature
from .formats import Format, recognise
from .geo import split_series
from .ids import find_id, holds_row_names
from .matrix import to_matrix
from .names import note_dates, require_names, unique_names
from .parsing import load_lines, parse_table
from .roles import are_counts, is_design, numeric_columns
from .sample_sheet import SampleSheet


def read_table(options: TableOptions, labels: Iterable[str] = ()) -> Dataset:
    """Read measurements and their metadata. `labels` names more columns to keep as metadata."""
    notes: list[str] = []
    subject = None if options.subject == "none" else options.subject
    wanted = [name for name in (*labels, *options.label, options.group, subject) if name]
    if clash := set(wanted) & {*options.exclude, *options.measure}:
        raise ReportError(
            f"The column '{min(clash)}' cannot be a label and also be named by --exclude or "
            "--measure. Leave one of them out."
        )
    data, sheets, header = _read_source(options, wanted, notes)
    for sheet in sheets:
        data = _add_metadata(data, sheet.describe(list(data.samples), notes), notes)
    known = [*data.metadata.columns, *data.features]
    files = " or ".join(path.name for path in (options.data, options.metadata) if path)
    require_names(files, [name for name in wanted if name not in options.label], known)
    require_names(files, [*options.label, *options.exclude, *options.measure], known + header)
    data = _exclude(data, options.exclude, notes)
    data = _move_labels(data, wanted, options.measure, notes)
    return _finish(options.data.name, data, notes)


def read_columns(options: FileOptions) -> Dataset:
    """Read the numeric columns of a table as they stand: no name or format changes their role."""
    notes: list[str] = []
    table = parse_table(load_lines(options, notes), options, notes)
    ids = find_id(table, None)
    if ids is not None and ids not in table.words and not holds_row_names(table, ids):
        ids = None
    columns = [at for at in table.columns if at != ids and not holds_row_names(table, at)]
    numeric = numeric_columns(table, columns)
    samples = map(str, range(1, len(table.numbers) + 1)) if ids is None else table.text(ids)
    data = Dataset(
        table.numbers[:, numeric],
        pd.Index(samples, dtype=object),
        pd.Index(map(table.name, numeric), dtype=object),
        table.labels([column for column in columns if column in table.words]),
    )
    return _finish(table.file, data, notes)


def _read_source(
    options: TableOptions, labels: Collection[str], notes: list[str]
) -> tuple[Dataset, list[SampleSheet], list[str]]:
    """The measurements, the sheets that describe their samples, and the file's own column names."""
    if signature(options.data) == HDF5:
        from .h5ad import read_h5ad

        if options.samples == "columns":
            raise ReportError(
                f"The samples of an AnnData file such as {options.data.name} are its rows. "
                "Leave out --samples."
            )
        data = read_h5ad(options.data, notes)
        return data, list(filter(None, [_read_sample_sheet(options, notes)])), []
    lines, series = split_series(options.data.name, load_lines(options, notes))
    table = parse_table(lines, options, notes)
    known = Format("a GEO series matrix", "expression", 0) if series else recognise(table, notes)
    sheet = _read_sample_sheet(options, notes)
    data = to_matrix(table, options, labels, known, sheet, notes)
    sheets = list(filter(None, [series and SampleSheet(series), sheet]))
    formatted = list(known.samples.values()) if known and known.samples else []
    return data, sheets, [*map(table.name, table.columns), *formatted]


def _read_sample_sheet(options: TableOptions, notes: list[str]) -> SampleSheet | None:
    if options.metadata is None:
        return None
    if options.metadata == options.data and not options.metadata_sheet:
        raise ReportError(
            f"{options.data.name} is given as both the measurements and the sample sheet. "
            "Name the sheet of samples with --metadata-sheet, or leave out --metadata."
        )
    source = FileOptions(
        data=options.metadata,
        sheet=options.metadata_sheet,
        encoding=options.encoding,
        decimal=options.decimal,
    )
    return SampleSheet(parse_table(load_lines(source, notes), source, notes))


def _add_metadata(data: Dataset, more: pd.DataFrame, notes: list[str]) -> Dataset:
    if shared := [name for name in data.metadata.columns if name in more.columns]:
        notes.append(f"The sample sheet replaced the table's own {listing(shared)}.")
    own = data.metadata.drop(columns=shared).reset_index(drop=True)
    return replace(data, metadata=pd.concat([own, more], axis="columns"))


def _exclude(data: Dataset, names: Collection[str], notes: list[str]) -> Dataset:
    if names:
        notes.append(f"These were left out on request: {listing(names)}.")
    data = _without_features(data, data.features.isin(names))
    return replace(data, metadata=data.metadata.loc[:, ~data.metadata.columns.isin(names)])


def _move_labels(
    data: Dataset, labels: Collection[str], measure: Collection[str], notes: list[str]
) -> Dataset:
    """Move the numbers that describe samples out from among the measurements."""
    moved = data.features.isin(labels)
    if isinstance(data.values, np.ndarray):
        guessed = [
            column
            for column, name in enumerate(data.features)
            if not moved[column]
            and name not in measure
            and is_design(name, data.values[:, column], among_genes=data.kind != "other")
        ]
        if guessed:
            names = listing(data.features[guessed])
            notes.append(
                f"Going by their names, these numbers were not taken as measurements: {names}."
            )
        moved[guessed] = True
    if not moved.any():
        return data
    numbers = data.values[:, moved]
    dense = numbers if isinstance(numbers, np.ndarray) else numbers.toarray()
    more = pd.DataFrame(dense, data.metadata.index, data.features[moved], dtype=float)
    more = more.loc[:, ~more.columns.isin(data.metadata.columns)]
    data = _without_features(data, moved)
    if (
        data.kind == "expression"
        and isinstance(data.values, np.ndarray)
        and are_counts(data.values)
    ):
        data = replace(data, kind="counts")
    return replace(data, metadata=pd.concat([data.metadata, more], axis="columns"))


def _without_features(data: Dataset, unwanted: np.ndarray) -> Dataset:
    if not unwanted.any():
        return data
    return replace(data, values=data.values[:, ~unwanted], features=data.features[~unwanted])


def _finish(file: str, data: Dataset, notes: list[str]) -> Dataset:
    if 0 in data.values.shape:
        raise ReportError(
            f"{file} has no measurements once labels and excluded columns are set aside. "
            "Name the columns to analyse with --measure."
        )
    samples = unique_names(data.samples, "sample", notes)
    features = unique_names(data.features, "feature", notes)
    columns = unique_names(data.metadata.columns, "column", notes)
    if data.kind != "other":
        note_dates(data.features, notes)
    if len(columns):
        notes.append(
            f"The metadata has {counted(len(columns), 'column')}: {listing(columns, most=12)}."
        )
    metadata = data.metadata.set_axis(samples).set_axis(columns, axis="columns")
    return Dataset(data.values, samples, features, metadata, data.kind, tuple(notes))
