"""Lines of delimited text as rows of cells."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from statistics import fmean

from ..errors import ReportError, counted
from .numerals import is_number

# In order of preference: a cell is likelier to hold a comma or a space than a tab.
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
GLANCE = 60  # how many rows or columns a guess looks at

csv.field_size_limit(2**31 - 1)  # under the wrong separator, a long line is one cell


def split(line: str, separator: str) -> list[str]:
    return _next_row([line], separator)


def join(cells: Iterable[str], separator: str) -> str:
    return separator.join('"' + cell.replace('"', '""') + '"' for cell in cells)


def is_blank(line: str, separator: str) -> bool:
    return not line.strip(separator + ' \t"\x1a')


def is_comment(line: str) -> bool:
    return line.startswith(("#", '"#'))


def usual_length(rows: Iterable[list[str]]) -> int:
    """The commonest number of cells in a row; of two as common, the larger."""
    lengths = Counter(map(len, rows))
    return max(lengths, key=lambda length: (lengths[length], length), default=0)


def find_separator(lines: list[str]) -> str:
    """The separator that cuts the last lines most evenly, and into numbers where it can."""
    last = [line.strip(" ") for line in lines if line.strip() and not is_comment(line)][-20:]

    def merit(separator: str) -> float:
        rows = [split(line, separator) for line in last]
        length = usual_length(rows)
        if length < 2:
            return 0
        numeric = fmean(is_number(cell) for row in rows for cell in row[:GLANCE] or [""])
        return fmean(len(row) == length for row in rows) + (numeric if numeric >= 0.5 else 0)

    return max(SEPARATORS, key=merit)


def even_rows(
    file: str, lines: list[str], start: int, separator: str, width: int
) -> dict[int, str]:
    """The rows from `start` on by their line numbers, each with exactly `width` cells.

    The CSV parser would pad a short row with gaps, and so hide a lost cell or a cut-off file.
    """
    rows = {}
    numbered = enumerate(lines[start:], start + 1)
    for number, line in numbered:
        if is_blank(line, separator):
            continue
        if line.count(separator) == width - 1 and _has_plain_quotes(line, separator):
            rows[number] = line
        elif not is_comment(line) or len(split(line, separator)) == width:
            following = (line for _, line in numbered)  # a quoted cell may run over several
            cells = _whole_row(f"{file}, row {number}", chain([line], following), separator, width)
            rows[number] = join(cells, separator)
    return rows


def _has_plain_quotes(line: str, separator: str) -> bool:
    """Whether quotes only wrap whole cells that hold no separator, so that counting is enough."""
    if '"' not in line:
        return True
    parts = line.split('"')
    outside = "\0".join(parts[::2]).replace(separator + "\0", separator)
    return (
        len(parts) % 2 == 1
        and separator not in "".join(parts[1::2])
        and "\0" not in outside.removeprefix("\0")
    )


def _whole_row(place: str, lines: Iterator[str], separator: str, width: int) -> list[str]:
    end = "\0"  # no text holds it, so only a quote that is never closed can reach it
    cells = _next_row(chain(lines, [end]), separator)
    if end in cells[-1]:
        raise ReportError(
            f"{place} opens a quotation mark and never closes it. Close or remove it."
        )
    if len(cells) < width or any(cells[width:]):
        raise ReportError(
            f"{place} has {counted(len(cells), 'cell')} where the table has {width:,}. "
            f"Mend or remove the row, and quote any cell that holds {SEPARATORS[separator]}."
        )
    return cells[:width]


def _next_row(lines: Iterable[str], separator: str) -> list[str]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in next(reader)]
