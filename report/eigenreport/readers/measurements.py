"""The steps from a file or an object of measurements to a `Dataset`."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..model.dataset import Dataset
from ..model.errors import ReportError
from ..model.flags import flag
from ..model.inputs import InMemory
from ..model.notes import Note
from ..options import FileOptions, TableOptions
from .final_names import with_final_names
from .grids.grid import Grid
from .limits import check_size
from .matrices import transposed
from .messages import require_names
from .registry import EXPORTS, open_source
from .roles.gaps import settle_zeros, without_codes
from .roles.kinds import find_kind, with_feature_word
from .roles.labels import exclude, guess_labels, move_labels
from .roles.summaries import without_summaries
from .roles.tables import read_export, read_grid
from .roles.upright import columns_as_they_stand
from .samples.describing import by_id, describe
from .samples.reading import read_sample_sheet
from .samples.sheet import SampleSheet
from .source import Source


def read_table(options: TableOptions, labels: Iterable[str] = ()) -> Dataset:
    """Read measurements and their metadata, from a file, a folder or an object in memory.

    Args:
        options: the input, its sample sheet, and whatever is not to be guessed.
        labels: more columns to keep as metadata.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("counts.csv").write_text("gene,ctl,trt\\nTP53,5,9\\nACTB,80,70\\n")
        >>> data = read_table(TableOptions(data=Path("counts.csv")))
        >>> list(data.samples), data.kind
        (['ctl', 'trt'], 'counts')
    """
    notes: list[Note] = []
    file = options.data.name
    subject = None if options.subject == "none" else options.subject
    needed = [name for name in (*labels, options.group, subject) if name]
    stated = [*needed, *options.label]
    sheet = read_sample_sheet(options, notes)
    opened = _open(options, notes)
    if isinstance(opened, Dataset):
        data, in_columns = _oriented(opened, options, sheet), False
    elif exported := read_export(opened, EXPORTS, options, notes):
        data, in_columns = exported, True
    else:
        data, in_columns = read_grid(opened, options, stated, sheet, notes)
    _require_measurements(file, data)
    is_bare = isinstance(opened, Dataset) or isinstance(options.data, InMemory)
    data = describe(data, sheet, in_columns, is_bare, notes)
    grids = [it for it in (opened, sheet and sheet.grid) if isinstance(it, Grid)]
    _check_names(options, needed, data, grids, notes)
    data = with_feature_word(exclude(data, options.exclude, notes))
    if isinstance(opened, Grid):
        stated += guess_labels(data, {*stated, *options.measure}, in_columns, notes)
    data = move_labels(data, stated)
    _require_measurements(file, data)
    data = data if options.as_is else without_codes(file, data, notes)
    data = replace(data, kind=find_kind(data, in_columns))
    return with_final_names(data if options.as_is else settle_zeros(data, notes), notes)


def read_columns(options: FileOptions) -> Dataset:
    """Read the numeric columns of a table as they stand: no name or format changes their role.

    Args:
        options: the input, and how its cells are spelled.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("growth.csv").write_text("day,height\\n1,2.5\\n4,3.5\\n")
        >>> list(read_columns(FileOptions(data=Path("growth.csv"))).features)
        ['day', 'height']
    """
    notes: list[Note] = []
    data = _open(options, notes)
    if isinstance(data, Grid):
        data = columns_as_they_stand(data)
    elif not isinstance(data.values, np.ndarray):
        check_size(options.data.name, values=len(data.samples) * len(data.features))
        data = replace(data, values=data.values.toarray().astype(float))
    _require_measurements(options.data.name, data)
    data = data if options.as_is else without_codes(options.data.name, data, notes)
    return with_final_names(by_id(data, None, False, notes), notes)


def _open(options: FileOptions, notes: list[Note]) -> Grid | Dataset:
    opened = open_source(Source(options.data, options), notes)
    if isinstance(opened, Dataset) or options.as_is:
        return opened
    return without_summaries(opened, notes)


def _oriented(data: Dataset, options: TableOptions, sheet: SampleSheet | None) -> Dataset:
    """Only a matrix without names may lie either way."""
    if data.feature_word != "feature":
        if options.samples == "columns":
            raise ReportError(
                f"The samples of {options.data.name} are fixed by its format. "
                f"Leave out {flag('samples')}."
            )
        return data
    fits_columns = sheet is not None and len(data.samples) != len(sheet.grid) == len(data.features)
    in_columns = options.samples == "columns" or (fits_columns and not options.samples)
    return transposed(data) if in_columns else data


def _check_names(
    options: TableOptions, needed: list[str], data: Dataset, grids: list[Grid], notes: list[Note]
) -> None:
    if options.layer and not any(note.kind == "reading.layer" for note in notes):
        raise ReportError(f"{options.data.name} has no layers. Leave out {flag('layer')}.")
    if clash := {*needed, *options.label} & {*options.exclude, *options.measure}:
        raise ReportError(
            f"The column '{min(clash)}' cannot be a label and also be named by "
            f"{flag('exclude')} or {flag('measure')}. Leave one of them out."
        )
    files = " or ".join(given.name for given in (options.data, options.metadata) if given)
    present = [*data.metadata.columns, *data.features]
    require_names(files, needed, present)
    headings = [grid.name(column) for grid in grids for column in grid.columns]
    headings += [name for grid in grids for name in grid.aliases]
    require_names(files, [*options.label, *options.exclude, *options.measure], present + headings)


def _require_measurements(file: str, data: Dataset) -> None:
    if 0 in data.values.shape:
        raise ReportError(
            f"{file} has no measurements once labels and excluded columns are set aside. "
            f"Name the columns to analyse with {flag('measure')}."
        )
