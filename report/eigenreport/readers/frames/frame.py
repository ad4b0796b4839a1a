"""A DataFrame as the grid that its CSV file would give, without the way through text."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ...model.errors import ReportError
from ..grids.grid import Grid, Text
from ..grids.numerals import GLANCE, find_decimal, tidy, tidy_all
from ..grids.tiers import stack
from ..limits import check_table
from ..source import Source


def frame_to_grid(frame: pd.DataFrame, source: Source, with_index: bool = True) -> Grid:
    """The levels of the index become the first columns."""
    file, (height, width) = source.name, frame.shape
    check_table(file, height, width)
    if not height:
        raise ReportError(f"{file} has no rows.")
    depth = frame.index.nlevels if with_index else 0

    def column(at: int) -> pd.Series:
        if at < depth:
            return pd.Series(frame.index.get_level_values(at))
        return frame.iloc[:, at - depth]

    header, tiers = _names(frame, depth)
    numbers = np.full((height, depth + width), np.nan)
    rows = np.arange(1, height + 1)
    grid = Grid(file, header, numbers, lambda wanted: [spell(column(at)) for at in wanted], rows)
    grid.tiers = tiers
    dtypes = [*(column(at).dtype for at in range(depth)), *frame.dtypes]
    plain = np.array([dtype.kind in "fiu" for dtype in dtypes], dtype=bool)
    for at in np.flatnonzero(plain[:depth]).tolist():
        numbers[:, at] = column(at).to_numpy(float, na_value=np.nan)
    measured = frame if plain[depth:].all() else frame.iloc[:, plain[depth:]]
    numbers[:, depth + np.flatnonzero(plain[depth:])] = measured.to_numpy(float, na_value=np.nan)
    numbers[np.isnan(numbers)] = np.nan  # R's NA is a NaN that makes arithmetic warn
    _read_the_rest(grid, np.flatnonzero(~plain | np.isinf(numbers).any(axis=0)).tolist(), source)
    for at, dtype in enumerate(dtypes):
        if isinstance(dtype, pd.CategoricalDtype) and not grid.is_text(at):
            grid.keep_as_text(at)
        if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered:
            grid.levels[at] = list(dict.fromkeys(spell(pd.Series(dtype.categories))))
    return grid


def spell(column: pd.Series) -> Text:
    """Each cell as text; a gap is empty."""
    try:
        codes, values = pd.factorize(column)
    except TypeError:  # lists and the like
        codes, values = pd.factorize(column.map(str))
    if values.dtype.kind in "fMm":
        values = values.astype(str).str.removesuffix(".0")
    cells = values.tolist()
    cells = cells if set(map(type, cells)) == {str} else list(map(_spell_one, cells))
    return np.array([*tidy_all(cells), ""], dtype=object)[codes]


def _spell_one(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _names(frame: pd.DataFrame, depth: int) -> tuple[list[str], dict[str, list[str]]]:
    corner = _titles(frame.index.names[:depth])
    levels = range(frame.columns.nlevels)
    rows = [list(spell(pd.Series(frame.columns.get_level_values(at)))) for at in levels]
    if len(rows) == 1:
        return [*corner, *rows[0]], {}
    header, tiers = stack(
        [[title, *row] for title, row in zip(_titles(frame.columns.names), rows, strict=True)]
    )
    return [*corner, *header[1:]], {name: [""] * depth + row[1:] for name, row in tiers.items()}


def _titles(names: Collection[object]) -> list[str]:
    return ["" if name is None else tidy(_spell_one(name)) for name in names]


def _read_the_rest(grid: Grid, columns: list[int], source: Source) -> None:
    glance = [text[:: len(grid) // GLANCE + 1] for text in grid.texts(columns[:GLANCE])]
    rows = [list(row) for row in zip(*glance, strict=True)]
    decimal = source.options.decimal or find_decimal(grid.file, rows)
    grid.read_cells(columns, decimal, source.options.na)
