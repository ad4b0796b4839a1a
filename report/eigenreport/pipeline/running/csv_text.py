"""A table as the text of a CSV file, which a spreadsheet can open without running any of it.

pandas and the csv module spell each number on its own, which takes most of a large report's time.
"""

import re
from collections.abc import Iterator
from itertools import groupby

import numpy as np
import orjson
import pandas as pd
from numpy.typing import NDArray

DIGITS = 12
DIGITS_IN_BULK = 7  # as many as single precision has
BULK = 2_000_000  # cells
ROWS_AT_ONCE = 20_000
EXACT_POWERS = 10.0 ** np.arange(23)  # a float holds no higher power of ten exactly
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
NEEDS_QUOTES = re.compile(r'[,"\r\n]')
WORTH_ESCAPING = (*',"\r\n', *(f"\0{start}" for start in FORMULA_STARTS))


def csv_text(table: pd.DataFrame) -> str:
    digits = DIGITS_IN_BULK if table.size > BULK else DIGITS
    columns = [column for _, column in table.items()]
    runs = [(is_plain, list(run)) for is_plain, run in groupby(columns, _is_plain_numbers)]
    blocks = [",".join(map(_escaped, table.columns))]
    for start in range(0, len(table) if columns else 0, ROWS_AT_ONCE):
        pieces = _pieces(runs, slice(start, start + ROWS_AT_ONCE), digits)
        lines = map(",".join, zip(*pieces, strict=True))
        blocks.append("\n".join(line or '""' for line in lines))  # readers skip an empty line
    return "\n".join([*blocks, ""])


def _is_plain_numbers(column: pd.Series) -> bool:
    return pd.api.types.is_float_dtype(column) and not np.isinf(_floats(column)).any()


def _floats(column: pd.Series) -> NDArray[np.float64]:
    return column.to_numpy(np.float64, na_value=np.nan)


def _pieces(
    runs: list[tuple[bool, list[pd.Series]]], rows: slice, digits: int
) -> Iterator[list[str]]:
    """Each row's text, for one column of words or for neighbouring columns of numbers."""
    for is_plain, run in runs:
        if is_plain:
            yield _numbers(np.column_stack([_floats(column.iloc[rows]) for column in run]), digits)
        else:
            yield from (_words(column.iloc[rows]) for column in run)


def _numbers(block: NDArray[np.float64], digits: int) -> list[str]:
    text = orjson.dumps(_rounded(block, digits), option=orjson.OPT_SERIALIZE_NUMPY).decode()
    if np.isnan(block).any():
        text = text.replace("null", "")
    return text.replace(".0,", ",").replace(".0]", "]")[2:-2].split("],[")


def _rounded(block: NDArray[np.float64], digits: int) -> NDArray[np.float64]:
    """To significant digits. What is too large or small to round exactly keeps them all."""
    with np.errstate(all="ignore"):
        places = digits - 1 - np.floor(np.log10(np.abs(block)))
        is_exact = (places >= 0) & (places < len(EXACT_POWERS))
        power = EXACT_POWERS[np.where(is_exact, places, 0).astype(np.intp)]
        return np.ascontiguousarray(np.where(is_exact, np.rint(block * power) / power, block))


def _words(column: pd.Series) -> list[str]:
    if pd.api.types.is_datetime64_any_dtype(column):
        values = column.astype(str).tolist()  # without the time of day, if none has one
    else:
        values = column.tolist()
    cells = list(map(str, values))
    together = "\0" + "\0".join(cells)
    if any(mark in together for mark in WORTH_ESCAPING):
        cells = list(map(_escaped, values))
    for row in np.flatnonzero(column.isna()):
        cells[row] = ""
    return cells


def _escaped(cell: object) -> str:
    """A leading apostrophe keeps a spreadsheet from running the text as a formula."""
    text = f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else str(cell)
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
