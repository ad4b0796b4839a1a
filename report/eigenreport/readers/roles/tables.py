"""From a grid to a matrix with one row a sample. Names may still repeat."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from ...model.dataset import Dataset
from ...model.errors import ReportError
from ...model.flags import flag
from ...model.notes import Note, detail, guess
from ...options import TableOptions
from ..grids.grid import Grid
from ..matrices import transposed
from ..messages import abridged
from ..samples.sheet import SampleSheet
from .annotations import sample_columns, without_feature_rows
from .columns import numeric_columns
from .feature_labels import labels_beside
from .headings import names_an_axis
from .ids import column_called, find_id, own_columns, places_the_rows, row_names, variety
from .long import find_long
from .orientation import find_samples
from .parts import Export, Long, Upright, Wide
from .pivot import pivot
from .signs import features_in_rows
from .summaries import counted_twice
from .upright import samples_in_rows, upright
from .wide import cut, wanted_rows


def read_export(
    grid: Grid, exports: Iterable[Export], options: TableOptions, notes: list[Note]
) -> Dataset | None:
    """The measurements of a table that a known program wrote."""
    for export in () if options.feature_column or options.value_column else exports:
        parts = export.parts(grid)
        if parts is None or not parts.has_values():
            continue
        notes.append(detail("reading.program", file=grid.file, program=export.program))
        if options.id and options.id != "none" and not isinstance(parts, Long):
            parts = replace(parts, ids=column_called(grid, options.id))
        if isinstance(parts, Upright):
            grid = wanted_rows(grid, parts.ids, parts.unwanted, notes)
            texts = [at for at in grid.words if at != parts.ids and at not in parts.features]
            data = upright(grid, parts.ids, numeric_columns(grid, parts.features), texts)
        elif isinstance(parts, Long):
            data = pivot(grid, parts, options, notes)
        else:
            data = cut(grid, parts, options, notes)
        kind = export.kind if data.kind == "other" else data.kind
        data = replace(data, kind=kind, feature_word=export.feature_word)
        if options.samples == "rows" and isinstance(parts, Wide):
            return replace(transposed(data), feature_word="feature", feature_labels={})
        return data
    return None


def read_grid(
    grid: Grid,
    options: TableOptions,
    labels: Collection[str],
    sheet: SampleSheet | None,
    notes: list[Note],
) -> tuple[Dataset, bool]:
    """The measurements of any other table, and whether its samples were in columns."""
    if not options.samples:
        _require_one_table(grid)
    if long := find_long(grid, options):
        return pivot(grid, long, options, notes), False
    ids = _id_column(grid, options, sheet)
    columns = [at for at in own_columns(grid) if at != ids and grid.name(at) not in options.exclude]
    numeric = [at for at in columns if not grid.is_text(at)]
    on_axis: list[Note] = []
    axis = options.samples or find_samples(grid, ids, numeric, sheet, on_axis)
    if axis == "columns" and _is_axis(grid, ids, columns, options, sheet):
        ids = columns.pop(0)
    elif axis == "columns" and ids is None and not options.id:  # features may repeat their names
        ids = next((at for at in columns if grid.is_text(at) and variety(grid, at) > 0.5), None)
        columns = [at for at in columns if at != ids]
    notes += on_axis if options.id else [_note_ids(grid, ids), *on_axis]
    if axis == "rows":
        grid = grid if options.as_is else without_feature_rows(grid, ids, numeric, notes)
        data = samples_in_rows(grid, ids, columns, options, labels, notes)
    else:
        layers = sample_columns(grid, columns, options, sheet, notes)
        word = features_in_rows(grid, ids) or features_in_rows(grid, ids, surely=False)
        unwanted = {} if options.as_is else counted_twice(row_names(grid, ids), word == "taxon")
        data = cut(grid, Wide(ids, layers, unwanted), options, notes)
        data = replace(data, feature_word=word or ("gene" if grid.program else "feature"))
    return labels_beside(data, grid), axis == "columns"


def _require_one_table(grid: Grid) -> None:
    """Tables side by side have the same headings, each table starting with its own names."""
    names = [grid.header[at] for at in grid.columns if grid.header[at]]
    width = len(set(names))
    is_repeated = 2 <= width <= len(names) / 2 and names == names[:width] * (len(names) // width)
    if is_repeated and grid.is_text(grid.header.index(names[0])) and not grid.tiers:
        raise ReportError(
            f"{grid.file} has several tables side by side, each starting with "
            f"'{abridged(names[0])}'. Put them below one another or, if each row is one sample, "
            f"give {flag('samples', 'rows')}."
        )


def _note_ids(grid: Grid, ids: int | None) -> Note:
    weigh = detail if ids == grid.columns[0] and ids in grid.words else guess
    return weigh("reading.ids", file=grid.file, column=None if ids is None else grid.header[ids])


def _is_axis(
    grid: Grid,
    ids: int | None,
    columns: list[int],
    options: TableOptions,
    sheet: SampleSheet | None,
) -> bool:
    """Whether the features have no names but the numbers, such as masses, in the first column."""
    if options.id or ids in own_columns(grid) or not columns or grid.is_text(columns[0]):
        return False
    first, *others = map(grid.name, columns)
    if first in options.measure or (sheet and sheet.match([first, *others])[1][0] is not None):
        return False
    if names_an_axis(first):
        return variety(grid, columns[0]) > 0.5
    return sheet is not None and places_the_rows(grid, columns[0])


def _id_column(grid: Grid, options: TableOptions, sheet: SampleSheet | None) -> int | None:
    if options.id:
        return None if options.id == "none" else column_called(grid, options.id)
    barred = {*options.exclude, *options.measure}
    column = grid.columns[0] if grid.program else find_id(grid, barred)
    if sheet and len(grid) <= 4 * len(sheet.grid):
        distinct = [at for at in grid.words if variety(grid, at) == 1]
        tried = (at for at in (column, *distinct, grid.columns[0]) if at is not None)
        allowed = (at for at in tried if grid.header[at] not in barred)
        column = next((at for at in allowed if sheet.describes(list(grid.text(at)))), column)
    return column
