"""A GEO series matrix: a table between two markers, below lines that describe its samples."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ...model.errors import ReportError
from ..grids.numerals import tidy
from .rows import find_separator, split

_BEGIN, _END = "!series_matrix_table_begin", "!series_matrix_table_end"
_LONGEST_PREAMBLE = 10_000  # lines; each is one field for all samples, so there are about 100
# Addresses of people and files, which say nothing about the biology.
_UNWANTED = ("contact_", "supplementary_file", "relation", "geo_accession", "data_row_count")
_NEXT_CHARACTERISTIC = re.compile(r"[;,]\s*(?=[^\W\d][^:;,]{0,40}:\s)|;\s*(?=[^\W\d][^:;,]{0,40}:)")


@dataclass(frozen=True)
class Series:
    title: str | None
    fields: dict[str, list[str]]  # one cell for each column of the table


def split_series(file: str, lines: list[str]) -> tuple[list[str], Series | None]:
    """The lines with all but the table blanked, so that rows keep their numbers, and the rest.

    Any other file comes back as it is, with None.
    """
    preamble = lines[:_LONGEST_PREAMBLE]
    begin = _find(preamble, _BEGIN) if _BEGIN in "".join(preamble) else None
    if begin is None:
        return lines, None
    end = _find(lines, _END)
    if end is None:
        raise ReportError(f"{file} is cut off before the line {_END}. Download it again.")
    table = lines[begin + 1 : end]
    separator = find_separator(table)
    width = len(split(table[0], separator)) if len(table) > 1 else 0
    if width < 2:
        raise ReportError(
            f"{file} describes its samples but holds no measurements, as is usual for RNA-seq. "
            "Use the table of counts among the supplementary files of the series."
        )
    rows = [list(map(tidy, split(line, separator))) for line in lines[:begin]]
    title = next((row[1] for row in rows if row[1:] and row[0] == "!Series_title"), None)
    return [""] * (begin + 1) + table, Series(title, _fields(rows, width))


def _find(lines: list[str], marker: str) -> int | None:
    spellings = (marker, '"' + marker)
    return next((at for at, line in enumerate(lines) if line.startswith(spellings)), None)


def _fields(rows: list[list[str]], width: int) -> dict[str, list[str]]:
    """Every characteristic, and each other line that varies."""
    fields: dict[str, list[str]] = defaultdict(lambda: [""] * width)
    for tag, *cells in filter(None, rows):
        name = tag.removeprefix("!Sample_")
        if name == tag or name.startswith(_UNWANTED):
            continue
        varies = len(set(cells)) > 1
        for column, cell in enumerate(cells[: width - 1], 1):
            for key, value in _pairs(name, cell):
                if value and (key != name or varies):
                    fields[key][column] = "; ".join(filter(None, [fields[key][column], value]))
    return dict(fields)


def _pairs(name: str, cell: str) -> Iterator[tuple[str, str]]:
    """A characteristic names itself, as `age: 31`. Old series have several in one cell."""
    if not name.startswith("characteristics"):
        yield name, cell
        return
    channel = "" if name.endswith("ch1") else name.removeprefix("characteristics")
    for part in _NEXT_CHARACTERISTIC.split(cell):
        key, colon, value = part.partition(":")
        yield (key.strip() + channel, value.strip(" ;")) if colon else (name, part)
