"""How much is read. Each limit is checked before the memory that it guards is taken."""

from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

from ..model.errors import ReportError

LIMITS = {
    "bytes": 1_000_000_000,  # of text, a workbook or an array file, once unpacked
    "bytes in one line": 50_000_000,
    "values": 250_000_000,  # a sparse matrix counts only those that it stores
    "cells": 25_000_000,  # in a workbook's sheet, from A1 to the last that is filled
    "rows": 5_000_000,
    "columns": 1_000_000,
    "files": 20_000,  # in a folder of samples
    "arrays": 1_000_000,  # in a MATLAB file, where each cell of a cell array is one
    "images": 50_000,
    "pixels": 80_000_000,  # in one image
}

CHUNK = 1 << 20


class TooLarge(ReportError):
    """An input past one of the limits."""


def check_size(file: str, **amounts: int) -> None:
    """Refuse a file that has too many of anything, as in `check_size(name, rows=12)`."""
    for unit, amount in amounts.items():
        if amount > LIMITS[unit]:
            raise too_large(file, unit)


def check_table(file: str, rows: int, columns: int) -> None:
    check_size(file, rows=rows, columns=columns, values=rows * columns)


def too_large(file: str, unit: str) -> TooLarge:
    return TooLarge(
        f"{file} is too large: it holds more than {LIMITS[unit]:,} {unit}. "
        "Save a smaller part of it and try again."
    )


def check_archive(file: str, content: IO[bytes]) -> None:
    """Refuse a zip archive, such as .xlsx or .npz, that unpacks to too much."""
    with ZipFile(content) as archive:
        check_size(file, bytes=sum(member.file_size for member in archive.infolist()))


def chunks(file: str, content: IO[bytes]) -> Iterator[bytes]:
    """The content piece by piece, so that it can be measured without being kept."""
    size = 0
    while chunk := content.read(CHUNK):
        check_size(file, bytes=(size := size + len(chunk)))
        yield chunk
