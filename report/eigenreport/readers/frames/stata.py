"""Stata's .dta files."""

import re
from io import BytesIO
from typing import Literal

import pandas as pd

from ...model.notes import Note
from ..files import read_bytes, reading
from ..grids.grid import Grid
from ..limits import check_table
from ..source import Format, Source
from .frame import frame_to_grid
from .value_labels import labelled_frame

# Before release 117: the release, the order of bytes, and a 1.
_START = re.compile(rb"<stata_dta>|[\x68\x69\x6c\x6e-\x73][\x01\x02]\x01[\x00\x01]")
_SHAPE = re.compile(rb"(?s)<byteorder>([LM])SF</byteorder><K>(.{2,4})</K><N>(.{4,8})</N>")
_STATA_7 = 110  # which R writes, and pandas reads only from its version 3


def read(source: Source, notes: list[Note]) -> Grid:
    check_table(source.name, *_shape(source.start))
    content = read_bytes(source.path)
    with reading(source.name, "a Stata file"):
        if content[0] == _STATA_7:
            codes, about = source.library("pyreadstat", "spss").read_dta(BytesIO(content))
            labels = about.variable_value_labels
        else:
            codes = pd.read_stata(BytesIO(content), convert_categoricals=False)
            words = pd.read_stata(BytesIO(content)).select_dtypes("category")
            pairs = {name: zip(codes[name], words[name], strict=True) for name in words}
            labels = {
                name: {code: word for code, word in pairs[name] if isinstance(word, str)}
                for name in words
            }
    return frame_to_grid(labelled_frame(codes, labels), source, with_index=False)


def _shape(header: bytes) -> tuple[int, int]:
    """The rows and columns that a file states."""
    if found := _SHAPE.search(header):
        is_little, columns, rows = found[1] == b"L", found[2], found[3]
    elif header.startswith(b"<"):
        return 0, 0  # it is damaged, as pandas will find
    else:
        is_little, columns, rows = header[1] == 2, header[4:6], header[6:10]
    order: Literal["little", "big"] = "little" if is_little else "big"
    return int.from_bytes(rows, order), int.from_bytes(columns, order)


FORMAT = Format("Stata", lambda source: bool(_START.match(source.start)), read)
