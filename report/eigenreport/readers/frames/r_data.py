"""R's .rds and .RData files, with a data frame or a matrix. No R code is ever run."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...model.dataset import Dataset
from ...model.errors import ReportError
from ...model.notes import Note
from ..files import read_bytes, reading
from ..grids.grid import Grid
from ..limits import check_size
from ..matrices import labelled
from ..roles.feature_names import features_among
from ..source import Format, Source, sheet_note
from .frame import frame_to_grid
from .r_classes import constructors
from .r_sizes import check_r_data

_START = re.compile(rb"RD[XA][23]\n|X\n\0\0\0[\2\3]|A\n[23]\n\d")
_KIND = "R data with a data frame or a matrix"


def read(source: Source, notes: list[Note]) -> Grid | Dataset:
    """The largest table, of a workspace or of a list."""
    rdata = source.library("rdata", "r")
    content = read_bytes(source.path, check_r_data, _KIND)
    with reading(source.name, _KIND):
        parsed = _parse(source.name, rdata.parser, content)
        classes = constructors(rdata.conversion)
        converted = rdata.conversion.convert(parsed, classes, default_encoding="utf-8")
        found = dict(_tables(source.name, converted, ""))
    if not found:
        raise ReportError(
            f"{source.name} holds no data frame or matrix. Save one with saveRDS(), "
            "such as as.data.frame(x) or as.matrix(assay(x))."
        )
    if list(found) == [""] and not source.options.sheet:
        return _opened(found[""], source)
    name = source.options.sheet or max(found, key=lambda name: found[name].size)
    notes.append(sheet_note(source, "table", name, list(found)))
    return _opened(found[name], source)


@dataclass(frozen=True)
class _Sparse:
    """A dgCMatrix, as Seurat and the package Matrix keep counts."""

    values: Any
    rows: list[str]
    columns: list[str]

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)


def _opened(table: pd.DataFrame | _Sparse, source: Source) -> Grid | Dataset:
    """A sparse matrix of genes stays sparse; any other is judged as a table is."""
    if isinstance(table, pd.DataFrame):
        return frame_to_grid(table, source)
    if word := features_among(table.rows):
        data = labelled(source.name, table.values.T, table.columns, table.rows)
        return replace(data, feature_word=word)
    check_size(source.name, values=table.size)
    return frame_to_grid(pd.DataFrame(table.values.toarray(), table.rows, table.columns), source)


def _sparse(file: str, slots: Any) -> _Sparse:
    from scipy.sparse import csc_array

    height, width = map(int, slots.Dim)
    check_size(file, rows=height, columns=width)
    values = csc_array((slots.x, slots.i, slots.p), (height, width))
    values.check_format()
    if (np.diff(values.indptr) < 0).any():  # SciPy does not look if the last is negative
        raise ValueError("the columns are out of order")
    rows, columns = (
        list(map(str, range(1, length + 1) if names is None else names))
        for names, length in zip(slots.Dimnames, (height, width), strict=True)
    )
    return _Sparse(values, rows, columns)


def _parse(file: str, parser: Any, content: bytes) -> Any:
    """R saves `1:n` as three numbers, so its length is checked before it is spelled out."""
    spelled_out = 0

    def sequence(kind: bytes, state: Any) -> Any:
        nonlocal spelled_out
        spelled_out += int(state.value[0])
        check_size(file, rows=int(state.value[0]), values=spelled_out)
        return parser.DEFAULT_ALTREP_MAP[kind](state)

    sequences = {kind: partial(sequence, kind) for kind in (b"compact_intseq", b"compact_realseq")}
    return parser.parse_data(
        content,
        altrep_constructor_dict={**parser.DEFAULT_ALTREP_MAP, **sequences},
        extension=".rda" if content.startswith(b"RD") else ".rds",
    )


def _tables(file: str, value: Any, name: str) -> Iterator[tuple[str, pd.DataFrame | _Sparse]]:
    if isinstance(value, pd.DataFrame):
        yield name, value
    elif "dgCMatrix" in getattr(value, "class", ()):
        yield name, _sparse(file, value)
    elif isinstance(value, Mapping):
        for key, part in value.items():
            yield from _tables(file, part, f"{name}${key}" if name else str(key))
    elif getattr(value, "ndim", 0) == 2 and isinstance(value, np.ndarray):
        numbers = [range(1, length + 1) for length in value.shape]
        yield name, pd.DataFrame(value, numbers[0], [f"V{number}" for number in numbers[1]])
    elif getattr(value, "ndim", 0) == 2:  # with dimnames, it comes as an array of xarray
        frame = value.to_pandas().rename_axis(index=None, columns=None)
        yield (
            name,
            frame.set_axis(frame.index + 1) if isinstance(frame.index, pd.RangeIndex) else frame,
        )


FORMAT = Format("R data", lambda source: bool(_START.match(source.start)), read, has_sheets=True)
