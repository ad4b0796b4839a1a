"""Parquet and Feather files."""

from functools import partial
from typing import IO

from ...model.notes import Note
from ..files import read_bytes, reading
from ..grids.grid import Grid
from ..limits import check_size, check_table
from ..source import Format, Source
from .memory import arrow_to_grid

_PARQUET, _FEATHER = b"PAR1", (b"ARROW1\0", b"FEA1\0")
_KIND = "a Parquet or Feather file"


def read(source: Source, notes: list[Note]) -> Grid:
    arrow = source.library("pyarrow", "arrow")
    is_parquet = source.start.startswith(_PARQUET)
    measure = partial(_check_parquet if is_parquet else _check_feather, source)
    content = arrow.BufferReader(read_bytes(source.path, measure, _KIND))
    with reading(source.name, _KIND):
        if is_parquet:
            table = source.library("pyarrow.parquet", "arrow").ParquetFile(content).read()
        else:
            table = source.library("pyarrow.feather", "arrow").read_table(content)
        table.validate(full=True)  # pandas would follow a damaged offset out of its buffer
        return arrow_to_grid(table, source)


def _check_parquet(source: Source, file: str, content: IO[bytes]) -> None:
    about = source.library("pyarrow.parquet", "arrow").read_metadata(content)
    check_table(file, about.num_rows, about.num_columns)
    groups = map(about.row_group, range(about.num_row_groups))
    check_size(file, bytes=sum(group.total_byte_size for group in groups))


def _check_feather(source: Source, file: str, content: IO[bytes]) -> None:
    if source.start.startswith(_FEATHER[0]):  # only this version can be compressed
        table = source.library("pyarrow.dataset", "arrow").IpcFileFormat().make_fragment(content)
        check_table(file, table.count_rows(), len(table.physical_schema))


FORMAT = Format("Parquet or Feather", lambda it: it.start.startswith((_PARQUET, *_FEATHER)), read)
