"""How numbers and gaps are spelled in a cell."""

import re
from collections.abc import Iterable
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import ReportError

Decimal = Literal["point", "comma"]

MARKS = {"point": ".", "comma": ","}
GAPS = frozenset(
    spelling
    for gap in ("", "NA", "NaN", "N/A", "Null", "#N/A", "<NA>", "?")
    for spelling in (gap, gap.lower(), gap.upper())
)

# A number with a sign of something more about it: <0.1, 12%, $5, (3.5), 1.2 mg.
DECORATED = re.compile(
    r"[<>≤≥~($€£]\s?[-+]?\d[\d.,]*\)?|[-+]?\d[\d.,]*\s?[%€-]|\d+[.,]\d+ ?\D{1,6}"
)


def _numeral(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}'’\s]\d{{3}})+)"
    return re.compile(rf"[-+−]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+−]?\d+)?")


NUMERALS = {"point": _numeral(".", ","), "comma": _numeral(",", ".")}


def is_number(cell: str) -> bool:
    """Whether the cell is a number under either decimal mark."""
    return any(numeral.fullmatch(cell) for numeral in NUMERALS.values())


def is_word(cell: str) -> bool:
    return cell not in GAPS and not is_number(cell)


def find_decimal(file: str, cells: Iterable[str], separator: str) -> Decimal:
    """The mark under which more cells are numbers. `1,234` is a number under both."""
    marked = [cell for cell in cells if "," in cell or "." in cell]
    point, comma = ({*filter(numeral.fullmatch, marked)} for numeral in NUMERALS.values())
    if len(comma) != len(point):
        return "comma" if len(comma) > len(point) else "point"
    # Semicolons come from places where a point may well mark thousands.
    if doubtful := [cell for cell in point & comma if "," in cell or separator == ";"]:
        raise ReportError(
            f"{file}: the mark in '{min(doubtful)}' may set off decimals or thousands. "
            "Name the decimal mark with --decimal point or --decimal comma."
        )
    return "point"


def to_numbers(cells: NDArray[np.object_], decimal: Decimal) -> NDArray[np.float64]:
    """The value of each cell of text, or NaN. Slower than the CSV parser, and more forgiving."""
    codes, spellings = pd.factorize(cells.ravel())
    numeral = NUMERALS[decimal]
    plain = str.maketrans(
        {**dict.fromkeys(".,'’"), MARKS[decimal]: ".", "−": "-"}  # fmt: skip
    )
    values = [
        float("".join(cell.translate(plain).split())) if numeral.fullmatch(cell) else np.nan
        for cell in spellings
    ]
    return np.array(values, dtype=float)[codes].reshape(cells.shape)
