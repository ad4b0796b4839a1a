"""SPSS's .sav and .zsav files. The values that a file declares as missing are gaps."""

from io import BytesIO
from typing import IO

from ...model.notes import Note
from ..files import read_bytes, reading
from ..grids.grid import Grid
from ..limits import check_table
from ..source import Format, Source
from .frame import frame_to_grid
from .value_labels import labelled_frame


def read(source: Source, notes: list[Note]) -> Grid:
    read_sav = source.library("pyreadstat", "spss").read_sav

    def measure(file: str, content: IO[bytes]) -> None:
        about = read_sav(content, metadataonly=True)[1]
        check_table(file, about.number_rows or 0, about.number_columns)

    content = read_bytes(source.path, measure, "an SPSS file")
    with reading(source.name, "an SPSS file"):
        frame, about = read_sav(BytesIO(content))
    grid = frame_to_grid(
        labelled_frame(frame, about.variable_value_labels), source, with_index=False
    )
    grid.title = about.file_label or None
    return grid


FORMAT = Format("SPSS", lambda source: source.start.startswith((b"$FL2", b"$FL3")), read)
