"""The rows and columns that a sheet hides, which the library that reads its cells does not tell."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from io import BytesIO
from struct import unpack_from
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from ..files import ZIP
from .parts import ODS_CONTENT, xlsx_part

Attributes = dict[str, str]

_SHEET, _ROW, _COLUMNS, _END = 0x85, 0x208, 0x7D, 0x0A  # kinds of record in an .xls file


@dataclass
class Hidden:
    """Counted from 0."""

    rows: list[range] = field(default_factory=list)
    columns: list[range] = field(default_factory=list)


def find_hidden(content: bytes, sheet: str, place: int) -> Hidden:
    """`place` is the sheet's among all of the workbook's."""
    if not content.startswith(ZIP):
        return _in_xls(content, place)
    archive = ZipFile(BytesIO(content))
    if ODS_CONTENT in archive.namelist():
        return _in_ods(archive.read(ODS_CONTENT), sheet)
    part = xlsx_part(archive, sheet)
    return _in_xlsx(archive.read(part)) if part else Hidden()


def _in_xlsx(xml: bytes) -> Hidden:
    hidden, row = Hidden(), 0

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal row
        is_hidden = attributes.get("hidden") in ("1", "true")
        if tag.endswith("row"):
            row = int(attributes.get("r", row + 1))
            hidden.rows += [range(row - 1, row)] * is_hidden
        elif tag.endswith("col") and is_hidden:
            hidden.columns.append(range(int(attributes["min"]) - 1, int(attributes["max"])))

    if b'hidden="1"' in xml or b'hidden="true"' in xml:
        _walk(xml, start)
    return hidden


def _in_ods(xml: bytes, sheet: str) -> Hidden:
    hidden, current = Hidden(), ""
    counts = {"row": 0, "column": 0}

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal current
        current = attributes.get("table:name", "") if tag == "table:table" else current
        axis = tag.removeprefix("table:table-")
        if current == sheet and axis in counts:
            first = counts[axis]
            counts[axis] += int(attributes.get(f"table:number-{axis}s-repeated", 1))
            if attributes.get("table:visibility", "visible") != "visible":
                (hidden.rows if axis == "row" else hidden.columns).append(
                    range(first, counts[axis])
                )

    if b"table:visibility" in xml:
        _walk(xml, start)
    return hidden


def _in_xls(content: bytes, place: int) -> Hidden:
    """The layout of the records is that of Microsoft's [MS-XLS]."""
    from olefile import OleFileIO

    with OleFileIO(BytesIO(content)) as file:
        stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    starts = [
        unpack_from("<I", stream, at)[0] for kind, at in _records(stream, 0) if kind == _SHEET
    ]
    hidden = Hidden()
    for kind, at in _records(stream, starts[place]):
        if kind == _ROW and stream[at + 12] & 0x20:
            (row,) = unpack_from("<H", stream, at)
            hidden.rows.append(range(row, row + 1))
        elif kind == _COLUMNS and stream[at + 8] & 0x01:
            first, last = unpack_from("<HH", stream, at)
            hidden.columns.append(range(first, last + 1))
    return hidden


def _records(stream: bytes, start: int) -> Iterator[tuple[int, int]]:
    """The kind of each record of one part of an .xls file, and where its data begin."""
    while start + 4 <= len(stream):
        kind, length = unpack_from("<HH", stream, start)
        if kind == _END:
            return
        yield kind, start + 4
        start += 4 + length


def _walk(xml: bytes, start: Callable[[str, Attributes], None]) -> None:
    parser = ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(xml, True)
