"""Lines of delimited text as rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from statistics import fmean

from ...model.errors import ReportError, counted
from ..grids.numerals import GLANCE, is_number, tidy

# In order of preference: a cell is likelier to hold a comma or a space than a tab.
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
_BLANKS = ' \t"'
_PHRASE = re.compile(r"[*†‡]|[^\W\d]+[:=] |.*?[^\W\d]{2} .*[^\W\d]{2} .*[^\W\d]{2} ")

csv.field_size_limit(2**31 - 1)  # under the wrong separator, a long line is one cell


def split(line: str, separator: str) -> list[str]:
    return list(map(str.strip, _cells(line, separator)))


def join(cells: Iterable[str], separator: str) -> str:
    return separator.join('"' + cell.replace('"', '""') + '"' for cell in cells)


def is_blank(line: str, separator: str) -> bool:
    return not line.strip(separator + _BLANKS)


def is_comment(line: str) -> bool:
    return line.startswith(("#", '"#'))


def usual_length(rows: Iterable[list[str]]) -> int:
    """The commonest number of cells in a row; of two as common, the larger."""
    lengths = Counter(map(len, rows))
    return max(lengths, key=lambda length: (lengths[length], length), default=0)


def find_separator(lines: list[str]) -> str:
    """The separator that cuts the last lines most evenly, and into numbers where it can."""
    first = list(islice(filter(_holds_cells, lines), 1))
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


def with_last_tabs(lines: list[str]) -> list[str]:
    """Editors trim the ends of lines, and with them the tabs of empty last cells."""
    if not any("\t" in line for line in lines[: GLANCE + 1]):
        return lines
    if "\t\t" not in "\n".join(lines):  # no cell is empty, so a short row has lost some
        return lines
    tabs = [line.count("\t") for line in lines]
    most = max(tabs)
    top = tabs.index(most)
    short = [at for at in range(top, len(lines)) if 0 < tabs[at] < most]
    if len(short) < 2 or top > GLANCE or any(line.endswith("\t") for line in lines):
        return lines
    padded = lines.copy()
    for at in short:
        padded[at] += "\t" * (most - tabs[at])
    return padded


def one_row_a_line(file: str, lines: list[str], separator: str) -> list[str]:
    """Draw quoted cells that span lines into their first, and blank the rest to keep the count."""
    if not any('"' in line for line in lines):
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


def without_footnotes(lines: list[str], start: int, separator: str) -> tuple[list[str], list[str]]:
    """The lines up to any last ones that hold a phrase and nothing else, and those phrases."""
    end, footnotes = len(lines), list[str]()
    while end > start + 2:
        line = lines[end - 1]
        if not is_blank(line, separator) and not is_comment(line):
            first, *others = split(line, separator)
            if any(others) or not _PHRASE.match(first):
                break
            footnotes.insert(0, first)
        end -= 1
    return (lines[:end] if footnotes else lines), footnotes


def even_rows(
    file: str, lines: list[str], start: int, separator: str, width: int
) -> dict[int, str]:
    """The rows from `start` on by their line numbers, each with exactly `width` cells.

    The CSV parser would pad a short row with gaps, and so hide a lost cell or a cut-off file.
    """
    rows, blanks = dict(enumerate(lines[start:], start + 1)), separator + _BLANKS
    doubtful = [
        (number, line)
        for number, line in rows.items()
        if line.count(separator) != width - 1
        or not line.strip(blanks)
        or ('"' in line and not _has_plain_quotes(line, separator))
    ]
    for number, line in doubtful:
        if is_blank(line, separator):
            del rows[number]
            continue
        cells = split(line, separator)
        if len(cells) >= width and not any(cells[width:]):
            rows[number] = join(cells[:width], separator)
        elif is_comment(line):
            del rows[number]
        else:
            raise ReportError(
                f"{file}, row {number} has {counted(len(cells), 'cell')} where the table has "
                f"{width:,}. Mend or remove it, and quote cells that hold {SEPARATORS[separator]}."
            )
    return rows


def _has_odd_quotes(line: str) -> bool:
    return '"' in line and line.count('"') % 2 == 1


def _has_plain_quotes(line: str, separator: str) -> bool:
    """Whether each pair of quotes closes within its cell, so that counting separators is enough."""
    parts = line.split('"')
    return len(parts) % 2 == 1 and separator not in "".join(parts[1::2])


def _cells(line: str, separator: str) -> list[str]:
    is_plain = line and separator != " " and '"' not in line
    return line.split(separator) if is_plain else _next_row([line], separator)


def _next_row(lines: Iterable[str], separator: str) -> list[str]:
    return next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
