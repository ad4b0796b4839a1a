"""Lines of delimited text as rows of cells."""

import csv
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from statistics import fmean

from ...model.errors import ReportError
from ..grids.numerals import GLANCE, is_number, tidy

# In order of preference: a cell is likelier to hold a comma or a space than a tab.
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
BLANKS = ' \t"'

csv.field_size_limit(2**31 - 1)  # under the wrong separator, a long line is one cell


def split(line: str, separator: str) -> list[str]:
    return list(map(str.strip, _cells(line, separator)))


def join(cells: Iterable[str], separator: str) -> str:
    return separator.join('"' + cell.replace('"', '""') + '"' for cell in cells)


def is_blank(line: str, separator: str) -> bool:
    return not line.strip(separator + BLANKS)


def is_comment(line: str) -> bool:
    return line.startswith(("#", '"#'))


def usual_length(rows: Iterable[list[str]]) -> int:
    """The commonest number of cells in a row; of two as common, the larger."""
    lengths = Counter(map(len, rows))
    return max(lengths, key=lambda length: (lengths[length], length), default=0)


def find_separator(lines: list[str]) -> str:
    """The separator that cuts the last lines most evenly, and into numbers where it can."""
    top = next((at for at, line in enumerate(lines) if _holds_cells(line)), 0)
    first = [line.lstrip("#") for line in lines[max(0, top - 1) : top + 1]]  # as in `#SampleID`
    text = islice(filter(_holds_cells, reversed(lines)), 20)
    last = [line.strip(" ") for line in text if not _has_odd_quotes(line)]

    def merit(separator: str) -> float:
        rows = [_cells(line, separator) for line in last]
        length = usual_length(rows)
        if length < 2:
            return 0
        numeric = fmean(is_number(cell.strip()) for row in rows for cell in row[:GLANCE])
        evenness = fmean(len(row) == length for row in rows)
        has_names = any(_could_name(split(line, separator), length) for line in first)
        return evenness + (numeric if numeric >= 0.5 else 0) + 0.6 * has_names

    return max(SEPARATORS, key=merit)


def _holds_cells(line: str) -> bool:
    return bool(line.strip()) and not is_comment(line)


def _could_name(cells: list[str], length: int) -> bool:
    return max(2, length - 1) <= len(cells) <= length and not any(map(is_number, cells[:GLANCE]))


def one_row_a_line(file: str, lines: list[str], separator: str) -> list[str]:
    """Draw quoted cells that span lines into their first, and blank the rest to keep the count."""
    if has_plain_quotes("\n".join(lines), "\n"):
        return lines
    joined: list[str] = []
    remaining = iter(lines)
    for line in remaining:
        if '"' not in line or is_comment(line) or not _has_odd_quotes(line):
            joined.append(line)
            continue
        end = "\0"  # no text holds it, so only a quote that is never closed can reach it
        cells = _next_row((part + "\n" for part in chain([line], remaining, [end])), separator)
        if end in cells[-1]:
            raise ReportError(
                f"{file}, row {len(joined) + 1} opens a quotation mark and never closes it. "
                "Close or remove it."
            )
        joined += [join(map(tidy, cells), separator)] + [""] * "".join(cells).count("\n")
    return joined


def _has_odd_quotes(line: str) -> bool:
    return '"' in line and line.count('"') % 2 == 1


def has_plain_quotes(line: str, separator: str) -> bool:
    """Whether each pair of quotes closes within its cell, so that counting separators is enough."""
    parts = line.split('"')
    quoted = "".join(parts[1::2])
    return len(parts) % 2 == 1 and separator not in quoted and "\n" not in quoted


def _cells(line: str, separator: str) -> list[str]:
    is_plain = line and separator != " " and '"' not in line
    return line.split(separator) if is_plain else _next_row([line], separator)


def _next_row(lines: Iterable[str], separator: str) -> list[str]:
    return next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
