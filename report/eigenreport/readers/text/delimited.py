"""From lines of text to the one table in them."""

from dataclasses import replace

from ...model.errors import ReportError
from ...model.notes import Note, detail
from ..grids.grid import Grid
from ..grids.numerals import GLANCE, Decimal, find_decimal
from ..messages import left_out
from ..source import Format, Source
from .body import even_rows, with_last_tabs, without_footnotes
from .cells import to_grid
from .geo import split_series
from .header import find_header
from .lines import read_lines
from .rows import SEPARATORS, find_separator, one_row_a_line, split


def read(source: Source, notes: list[Note]) -> Grid:
    return parse(read_lines(source.path, source.options.encoding, notes), source, notes)


def parse(lines: list[str], source: Source, notes: list[Note], separator: str = "") -> Grid:
    """`separator` is given where the lines were made from cells."""
    file, options, is_typed = source.name, source.options, not separator
    lines, series = split_series(file, lines)
    lines = with_last_tabs(lines)
    separator = separator or find_separator(lines)
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    lines = one_row_a_line(file, lines, separator)
    header = find_header(file, lines, separator, options.header, notes)
    lines, footnotes = without_footnotes(lines, header.end, separator)
    notes += left_out("row", "footnote", footnotes)
    rows = even_rows(file, lines, header.end, separator, len(header.names))
    if not rows.lines:
        raise ReportError(f"{file} has a header but no rows below it. Save or download it again.")
    decimal = options.decimal or _decimal(file, rows.lines, separator)
    if is_typed:
        dialect = {"separator": SEPARATORS[separator], "decimal": decimal}
        notes.append(detail("reading.dialect", (), file=file, **dialect))
    grid = to_grid(file, header.names, rows, separator, decimal, options.na)
    if series:
        if not header.names[0]:
            raise ReportError(f"{file} has fewer names than columns. Download it again.")
        return replace(grid, program="GEO", title=series.title, tiers=series.fields)
    return grid


def _decimal(file: str, rows: list[str], separator: str) -> Decimal:
    spread = (split(row, separator) for row in rows[:: len(rows) // GLANCE + 1])
    return find_decimal(file, [row[:: len(row) // GLANCE + 1] for row in spread])


FORMAT = Format("delimited text", lambda source: bool(source.start), read)
