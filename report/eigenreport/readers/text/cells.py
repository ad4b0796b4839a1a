"""Rows of delimited text as a grid, at the speed of pandas' parser."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ..grids.grid import Grid, Mask, Text
from ..grids.numerals import DECIMAL_MARKS, GAPS, Decimal, is_number, tidy_all
from ..limits import check_size
from .body import Body
from .rows import split

# The parser is fastest on a block that fits the cache, but pays for each column of each block.
BLOCK_ROWS = 2000
BLOCK_CELLS = range(400_000, 4_000_000)
WIDE = 2000  # columns
_AS_OUTLINE = bytes.maketrans(b"123456789.E", b"0000000000e")


@dataclass(frozen=True)
class _Rows:
    lines: list[str]
    separator: str
    width: int
    # Columns of words as the first parse gave them, a piece for each block.
    words: dict[int, list[Text]] = field(default_factory=dict)

    def spell(self, columns: list[int]) -> list[Text]:
        if unread := sorted(set(columns) - self.words.keys()):
            for block in self.blocks(usecols=unread, dtype=object, na_filter=False):
                for column, cells in zip(unread, block[unread].to_numpy(object).T, strict=True):
                    self.words.setdefault(column, []).append(cells)
        texts = (np.concatenate(self.words[column]).tolist() for column in columns)
        return [np.array(tidy_all(text), dtype=object) for text in texts]

    def blocks(self, **settings: Any) -> Iterator[pd.DataFrame]:
        cells = np.clip(BLOCK_ROWS * self.width, BLOCK_CELLS.start, BLOCK_CELLS.stop)
        height = max(1, cells // self.width)
        for start in range(0, len(self.lines), height):
            block = "\n".join(self.lines[start : start + height]).encode(errors="replace")
            if _has_huge_exponent(block):
                settings["float_precision"] = "round_trip"
            yield pd.read_csv(
                BytesIO(block),
                sep=self.separator,
                header=None,
                skipinitialspace=True,
                skip_blank_lines=False,
                keep_default_na=False,
                low_memory=False,
                **settings,
            )


def _has_huge_exponent(block: bytes) -> bool:
    """A checksum may start as `81e3104049863` does, which crashes the usual parser of pandas 2."""
    if not pd.__version__.startswith("2.") or (b"e" not in block and b"E" not in block):
        return False
    return b"0e000000000" in block.translate(_AS_OUTLINE, b"+-")


def to_grid(
    file: str,
    header: list[str],
    body: Body,
    separator: str,
    decimal: Decimal,
    na: Collection[str],
) -> Grid:
    check_size(file, columns=len(header), values=len(header) * len(body.lines))
    rows = _Rows(body.lines, separator, len(header))
    numbers = np.full((len(body.lines), len(header)), np.nan)
    grid = Grid(file, header, numbers, rows.spell, body.numbers)
    is_wide = len(header) > WIDE and decimal == "point"
    leftovers = _read_wide(rows, grid) if is_wide else None
    leftovers = _read_plain_columns(rows, grid, decimal) if leftovers is None else leftovers
    grid.read_cells(np.flatnonzero(leftovers | np.isinf(numbers).any(axis=0)).tolist(), decimal, na)
    for column in _quoted_codes(rows, grid):
        grid.keep_as_text(column)
    return grid


def _read_wide(rows: _Rows, grid: Grid) -> Mask | None:
    """NumPy's parser pays nothing for a column, but gives up at a gap or a word among numbers."""
    first = split(rows.lines[0], rows.separator)
    plain = np.fromiter(map(is_number, first), bool, len(first))
    if len(first) != rows.width or (~plain).sum() > WIDE / 10:
        return None
    try:
        grid.numbers[:, plain] = np.loadtxt(
            rows.lines,
            delimiter=rows.separator,
            comments=None,
            quotechar='"',
            usecols=np.flatnonzero(plain).tolist(),
            ndmin=2,
        )
    except ValueError:
        return None
    return ~plain


def _read_plain_columns(rows: _Rows, grid: Grid, decimal: Decimal) -> Mask:
    """Fill in the columns of plain numbers, and return the others."""
    leftovers = np.zeros(rows.width, dtype=bool)
    words, start = defaultdict[int, list[Text]](list), 0
    for block in rows.blocks(na_values=GAPS, decimal=DECIMAL_MARKS[decimal]):
        plain = np.array([dtype.kind in "fiu" for dtype in block.dtypes])
        grid.numbers[start : start + len(block), plain] = block.loc[:, plain].to_numpy(float)
        others = block.loc[:, ~plain]
        for column, cells in zip(others, others.to_numpy(object).T, strict=True):
            if infer_dtype(cells, skipna=False) == "string":  # a gap has lost its spelling
                words[column].append(cells)
        leftovers |= ~plain
        start += len(block)
    rows.words.update({at: parts for at, parts in words.items() if sum(map(len, parts)) == start})
    return leftovers


def _quoted_codes(rows: _Rows, grid: Grid) -> list[int]:
    """Digits in quotes beside bare numbers: R writes its factors so, and they are text."""
    cells = rows.lines[0].split(rows.separator)
    if '"' not in rows.lines[0] or len(cells) != rows.width or not any(map(is_number, cells)):
        return []
    quoted = [at for at, cell in enumerate(cells) if re.fullmatch(r'"\d+"', cell)]
    # Elsewhere, quotes may only guard a decimal comma. The first column is judged as ids are.
    return [at for at in quoted if at and not (grid.numbers[:, at] % 1 > 0).any()]
