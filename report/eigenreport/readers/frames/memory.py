"""Tables and matrices of the calling program. A library is only asked if it is loaded already."""

import sys
from typing import Any

import numpy as np
import pandas as pd

from ...model.dataset import Dataset
from ...model.errors import ReportError
from ...model.flags import flag
from ...model.inputs import InMemory
from ...model.notes import Note
from ..grids.grid import Grid
from ..limits import check_table
from ..matrices import bare_matrix
from ..source import Format, Source
from .frame import frame_to_grid


def is_a(content: object, library: str, *classes: str) -> bool:
    module = sys.modules.get(library)
    return module is not None and isinstance(content, tuple(getattr(module, it) for it in classes))


def read(source: Source, notes: list[Note]) -> Grid | Dataset:
    content = source.content
    if isinstance(content, pd.DataFrame | pd.Series):
        return frame_to_grid(pd.DataFrame(content), source)
    if is_a(content, "polars", "DataFrame"):
        check_table(source.name, content.height, content.width)
        columns = {column.name: _from_polars(column) for column in content}
        return frame_to_grid(pd.DataFrame(columns), source, with_index=False)
    if is_a(content, "pyarrow", "Table", "RecordBatch"):
        return arrow_to_grid(content, source)
    if isinstance(content, np.ndarray) and content.dtype.names and content.ndim == 1:
        return frame_to_grid(pd.DataFrame(content), source, with_index=False)
    is_matrix = isinstance(content, np.ndarray) or is_a(
        content, "scipy.sparse", "sparray", "spmatrix"
    )
    if is_matrix and source.argument == "data":
        return bare_matrix(source.name, content)
    matrices = "a matrix, an AnnData, " if source.argument == "data" else ""
    raise ReportError(
        f"{source.argument} must be a path, {matrices}or a table of pandas, Polars or Arrow, "
        f"not {type(content).__name__}. Convert it for {flag(source.argument)}, "
        "as with pandas.DataFrame(...)."
    )


def arrow_to_grid(table: Any, source: Source) -> Grid:
    """A table that came from pandas gets its index back."""
    check_table(source.name, table.num_rows, table.num_columns)
    frame = table.to_pandas()
    return frame_to_grid(frame, source, with_index=not isinstance(frame.index, pd.RangeIndex))


def _from_polars(column: Any) -> Any:
    """Polars' own conversion would need pyarrow."""
    if is_a(column.dtype, "polars", "Enum"):
        return pd.Categorical(column.to_list(), column.dtype.categories.to_list(), ordered=True)
    if is_a(column.dtype, "polars", "Categorical"):
        return pd.Categorical(column.to_list())
    return column.to_numpy() if column.dtype.is_numeric() else pd.Series(column.to_list())


FORMAT = Format("an object in memory", lambda source: isinstance(source.place, InMemory), read)
