"""Measures sheets in their XML, since the library takes memory for every cell up to the last.

Only each row's last filled cell is looked at: an XML parser would take longer than the library.
"""

import re
from collections.abc import Iterator
from functools import reduce
from io import BytesIO
from typing import IO
from zipfile import ZipFile

from ..files import ZIP
from ..limits import LIMITS, TooLarge, check_archive, check_size, chunks
from .parts import ODS_CONTENT, xlsx_part

_ADDRESS = re.compile(rb""" r=["']([A-Z]{1,3})(\d{1,9})["']""")
_ROWS_REPEATED = re.compile(rb"""number-rows-repeated=["'](\d{1,12})""")
_COLUMNS_REPEATED = re.compile(rb"""number-columns-repeated=["'](\d{1,12})""")
_ODS_ROW = re.compile(rb"<table:table-row[\s/>]")
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell")


def check_workbook(file: str, content: IO[bytes]) -> None:
    """Before a zipped workbook is opened. The sheets of an .ods file all load at once."""
    check_archive(file, content)
    archive = ZipFile(content)
    if ODS_CONTENT in archive.namelist():
        with archive.open(ODS_CONTENT) as xml:
            _check_ods(file, xml)


def check_sheet(file: str, content: bytes, sheet: str) -> None:
    """Before a sheet of an .xlsx file is loaded."""
    if content.startswith(ZIP) and (part := xlsx_part(archive := ZipFile(BytesIO(content)), sheet)):
        with archive.open(part) as xml:
            _check_xlsx(file, xml)


def check_extent(file: str, rows: int, columns: int) -> None:
    if rows * columns > LIMITS["cells"]:
        raise TooLarge(
            f"{file} is too large: a sheet reaches row {rows:,} and column {columns:,}, which "
            f"makes more than {LIMITS['cells']:,} cells. Clear any stray cells, or save it as CSV."
        )


def _check_xlsx(file: str, xml: IO[bytes]) -> None:
    height = width = 0
    for row in _rows(file, xml, b"row>"):
        end = max(row.rfind(b"v>"), row.rfind(b"is>"))  # of the last value or inline string
        if end < 0:
            continue
        if address := _ADDRESS.match(row, max(0, row.rfind(b" r=", 0, end))):
            column = reduce(lambda number, letter: 26 * number + letter - 64, address[1], 0)
            height, width = max(height, int(address[2])), max(width, column)
        else:  # cells may go without addresses
            height, width = height + 1, max(width, row.count(b"</c>") + row.count(b":c>"))
        check_extent(file, height, width)


def _check_ods(file: str, xml: IO[bytes]) -> None:
    """Editors repeat empty rows and cells to the sheet's very edge; those do not count."""
    earlier = rows = height = width = 0
    for piece in _rows(file, xml, b"</table:table-row>"):
        if (sheet := piece.rfind(b"<table:table ")) >= 0:
            earlier, rows, height, width = earlier + height * width, 0, 0, 0
        piece = piece[max(0, sheet) :]
        rows += _count(piece, _ODS_ROW, _ROWS_REPEATED)  # an empty one needs no closing tag
        if (filled := piece.rfind(b"value-type=")) >= 0:
            cells = piece[piece.rfind(b"<table:table-row") + 1 : piece.find(b">", filled)]
            height, width = rows, max(width, _count(cells, _ODS_CELL, _COLUMNS_REPEATED))
            check_extent(file, height, width)
            check_size(file, cells=earlier + height * width)


def _count(xml: bytes, tag: re.Pattern[bytes], repeats: re.Pattern[bytes]) -> int:
    return len(tag.findall(xml)) + sum(int(times) - 1 for times in repeats.findall(xml))


def _rows(file: str, xml: IO[bytes], end: bytes) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks(file, xml):
        *rows, rest = (rest + chunk).split(end)
        check_size(file, **{"bytes in one line": len(rest)})
        yield from rows
