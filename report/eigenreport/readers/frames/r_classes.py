"""R's classes that the library converts in no way, or only in their simplest form."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd


def constructors(conversion: Any) -> dict[str, Any]:
    """`conversion` is the module `rdata.conversion`."""

    def data_frame(columns: Any, attributes: Any) -> Any:
        flat = {name: cells for item in columns.items() for name, cells in _spread(*item)}
        return conversion.dataframe_constructor(flat, attributes)

    return {
        **conversion.DEFAULT_CLASS_MAP,
        "data.frame": data_frame,
        "Date": partial(_moments, "D"),
        "POSIXct": partial(_moments, "s"),
        "ts": lambda values, _: values,  # a vector or a matrix like any other
    }


def _spread(name: str, column: Any) -> Iterator[tuple[str, Any]]:
    """A column can be a matrix, as `scale` and `aggregate` make. It is named as by `write.csv`."""
    if isinstance(column, pd.DataFrame) or getattr(column, "ndim", 1) != 2:
        yield name, column
        return
    cells = column if isinstance(column, np.ndarray) else column.to_numpy()  # or one of xarray
    coordinates = getattr(column, "coords", {})
    has_names = bool(coordinates) and column.dims[1] in coordinates
    parts = coordinates[column.dims[1]].to_numpy() if has_names else range(1, cells.shape[1] + 1)
    for part, values in zip(parts, cells.T, strict=True):
        yield name if len(parts) == 1 else f"{name}.{part}", values


def _moments(unit: str, numbers: Any, attributes: Any) -> Any:
    return pd.to_datetime(np.ma.filled(numbers.astype(float), np.nan), unit=unit)
