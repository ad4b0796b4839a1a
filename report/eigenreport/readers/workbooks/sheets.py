"""One sheet of a workbook. Spelled out as text, it follows the same rules as any CSV file."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ...model.errors import ReportError
from ...model.notes import Note
from ..files import ZIP, read_bytes, reading
from ..grids.grid import Grid
from ..grids.numerals import GLANCE, is_number
from ..messages import left_out
from ..source import Format, Source, sheet_note
from ..text.delimited import parse
from .hidden import Hidden, find_hidden
from .sizes import check_extent, check_sheet, check_workbook

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MANIFESTS = {"[Content_Types].xml", "mimetype", "content.xml"}


def matches(source: Source) -> bool:
    if not source.start.startswith(ZIP):
        return source.start.startswith(_OLD_EXCEL)
    with reading(source.name, "a workbook or zip archive"), source.path.open("rb") as file:
        return not _MANIFESTS.isdisjoint(ZipFile(file).namelist())


def read(source: Source, notes: list[Note]) -> Grid:
    """The named sheet, or else the one with the most numbers; of sample sheets, the largest."""
    file, stated = source.name, source.options.sheet
    measure = check_workbook if source.start.startswith(ZIP) else None
    content = read_bytes(source.path, measure, "a workbook")
    with reading(file, "a workbook"):
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        names = [stated] if stated else _visible(book)
        sheets = (_load(file, content, book, name) for name in names if name in book.sheet_names)
        sheet = max(sheets, key=_numbers if source.argument == "data" else _area, default=None)
        notes.append(
            sheet_note(source, "sheet", sheet.name if sheet else names[0], book.sheet_names)
        )
        assert sheet
        rows = _cells(sheet)
        if not source.options.as_is:
            place = book.sheet_names.index(sheet.name)
            _blank_out(rows, find_hidden(content, sheet.name, place), notes)
    grid = parse(_lines(rows), source, notes, "\t")
    return replace(grid, neighbours=lambda: _other_tables(source, content, book, sheet.name))


def _area(sheet: CalamineSheet) -> float:
    return sheet.height * sheet.width


def _numbers(sheet: CalamineSheet) -> float:
    """Going by its first rows. A sheet of annotation may well have more cells."""
    rows = sheet.to_python(nrows=min(sheet.height, 2 * GLANCE)) if sheet.height else []
    cells = [cell for row in rows for cell in row[:: len(row) // GLANCE + 1]]
    count = sum(is_number(str(cell).strip()) for cell in cells)
    return _area(sheet) * (count + 1) / (len(cells) + 1)


def _other_tables(
    source: Source, content: bytes, book: CalamineWorkbook, used: str
) -> Iterator[Grid]:
    for name in (name for name in _visible(book) if name != used):
        with suppress(ReportError):  # a sheet of prose or of plots
            with reading(source.name, "a workbook"):
                rows = _cells(_load(source.name, content, book, name))
            yield replace(parse(_lines(rows), source, [], "\t"), title=name)


def _visible(book: CalamineWorkbook) -> list[str]:
    return [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]


def _load(file: str, content: bytes, book: CalamineWorkbook, name: str) -> CalamineSheet:
    check_sheet(file, content, name)
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    last_row, last_column = sheet.end or (0, 0)
    check_extent(file, last_row + 1, last_column + 1)  # of the binary formats
    return sheet


def _cells(sheet: CalamineSheet) -> list[list[Any]]:
    """A cell that is merged downwards holds for each of its rows."""
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            for row in rows[top + 1 : bottom + 1] if left == right else []:
                row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _blank_out(rows: list[list[Any]], hidden: Hidden, notes: list[Note]) -> None:
    """What the user cannot see is not read. Blank rows keep the numbers of the others."""
    lines = [
        at for span in hidden.rows for at in span[: max(0, len(rows) - span.start)] if any(rows[at])
    ]
    for at in lines:
        rows[at] = [""] * len(rows[at])
    width = len(rows[0]) if rows else 0
    places = [at for span in hidden.columns for at in span[: max(0, width - span.start)]]
    names = {
        at: name
        for at in places
        if (name := next((_spell(row[at]) for row in rows if row[at] != ""), ""))
    }
    for row in rows:
        for at in sorted(names, reverse=True):
            del row[at]
    notes += left_out("row", "hidden", [f"row {at + 1}" for at in lines])
    notes += left_out("column", "hidden", list(names.values()))


def _lines(rows: list[list[Any]]) -> list[str]:
    text = StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    width = len(rows[0]) if rows else 0
    margin = next((at for at in range(width) if any(row[at] != "" for row in rows)), 0)
    writer.writerows(map(_spell, row[margin:]) for row in rows)
    return text.getvalue().split("\n")


def _spell(cell: object) -> str:
    """A cell on one line. A workbook holds the id 17 as 17.0."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return " ".join(str(getattr(cell, "value", cell)).replace("\0", "").split())


FORMAT = Format("a workbook", matches, read, has_sheets=True)
