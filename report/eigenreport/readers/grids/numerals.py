"""How numbers and gaps are spelled in a cell."""

import re
import unicodedata
from collections.abc import Iterable
from math import isfinite, nan
from typing import Literal

from ...model.errors import ReportError
from ...model.flags import flag

Decimal = Literal["point", "comma"]

GLANCE = 60  # how many rows or columns a guess looks at
DECIMAL_MARKS = {"point": ".", "comma": ","}
GAPS = frozenset(
    spelling
    for gap in ("", "NA", "NaN", "N/A", "Null", "#N/A", "<NA>", "N.A.", "?", ".")
    for spelling in (gap, gap.lower(), gap.upper())
)

# What instruments and their programs write for "too little to measure".
BELOW_DETECTION = re.compile(
    r"""filtered | undetermined | undet\.? | undetect(?:ed|able) | no[nt]?[ -]?detect(?:ed|able)?
    | n[./]?\s?[dq]\.? | b\.?d\.?l\.? | b\.d\. | b?l?lo[dq] | bl[dq] | bql | no\ c[tq] | oor\s?<
    | [-−]inf(?:inity)?
    | (?:<=?|≤|below)\s?(?:
        \d*[.,]?\d+(?:e-?\d+)?(?:\s?(?:[mnpuµμ]?g/\w{1,2}|pp[mbt]))?
        | l?l\.?o\.?[dqr]\.? | m?dl | rl | detection(?:\ limit)?
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Of the words that a user adds, these say that a value is lost, and not that it is low.
LOST = re.compile(
    r"[\W_]*|#.*|>.*|\+?inf|n\W*[amrst]\W*|nil|x+"
    r"|(?:miss|none|lost|fail|err|unk|invalid|broken|refus|n[\w']*[ _](?!det|found|quant|peak)).*",
    re.IGNORECASE,
)

# A number with a sign of something more about it: <0.1, 12%, $5, (3.5), 1.2 mg.
DECORATED = re.compile(
    r"[<>≤≥~($€£]\s?[-+]?\d[\d.,]*\)?|[-+]?\d[\d.,]*\s?[%€-]|\d+[.,]\d+ ?\D{1,6}"
)


def _numeral(mark: str, thousands: str) -> re.Pattern[str]:
    plain = rf"(?:\d+(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+−]?\d+)?"
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}'’\s]\d{{3}})+(?:[{mark}]\d*)?"
    return re.compile(rf"[-+−]?(?:{plain}|{grouped})")


NUMERALS: dict[Decimal, re.Pattern[str]] = {
    "point": _numeral(".", ","),
    "comma": _numeral(",", "."),
}
_PLAIN = {"point": str.maketrans("−", "-", ",'’"), "comma": str.maketrans("−,", "-.", ".'’")}


def tidy(cell: str) -> str:
    """One spelling for text that looks the same: single plain spaces, composed accents."""
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def tidy_all(cells: list[str]) -> list[str]:
    """Most columns need no change, which one look at all of their cells shows."""
    joined = f" {' '.join(filter(None, cells))} "
    if joined.isascii() and joined.isprintable() and "  " not in joined:
        return cells
    tidied = {cell: tidy(cell) for cell in set(cells)}
    return list(map(tidied.__getitem__, cells))


def matching(pattern: re.Pattern[str], cells: Iterable[str]) -> list[str]:
    """The cells that match in full. One search of them all is faster than a call for each."""
    between = re.compile(f"\\x00({pattern.pattern})(?=\\x00)", pattern.flags)
    return between.findall("\0" + "\0".join(cells) + "\0")


def is_number(cell: str) -> bool:
    """Whether the cell is a number under either decimal mark."""
    return bool(NUMERALS["point"].fullmatch(cell) or NUMERALS["comma"].fullmatch(cell))


def is_word(cell: str) -> bool:
    return cell not in GAPS and not is_number(cell) and not BELOW_DETECTION.fullmatch(cell)


def find_decimal(file: str, rows: list[list[str]]) -> Decimal:
    """The mark under which more cells are numbers. `1,234` and `1.234` are numbers under both."""
    marked = {cell for row in rows for cell in row if "," in cell or "." in cell}
    point, comma = ({*filter(numeral.fullmatch, marked)} for numeral in NUMERALS.values())
    if len(comma) != len(point):
        return "comma" if len(comma) > len(point) else "point"
    for column in zip(*rows, strict=False):
        # 1.234 is a decimal unless it stands among bare numbers, as thousands would.
        among_bare = any(map(str.isdecimal, column))
        if doubtful := [cell for cell in point & comma & {*column} if "," in cell or among_bare]:
            raise ReportError(
                f"{file}: the mark in '{min(doubtful)}' may set off decimals or thousands. "
                f"Name the decimal mark with {flag('decimal', 'point')} or "
                f"{flag('decimal', 'comma')}."
            )
    return "point"


def to_number(cell: str, decimal: Decimal | None = None) -> float:
    """The value of a cell, or NaN. Slower than the CSV parser, and more forgiving."""
    for mark in [decimal] if decimal else NUMERALS:
        if NUMERALS[mark].fullmatch(cell):
            number = float("".join(cell.translate(_PLAIN[mark]).split()))
            return number if isfinite(number) else nan
    return nan
