"""Numbers that stand for gaps, and gaps that stand for zero."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...model.dataset import Dataset
from ...model.errors import ReportError
from ...model.flags import flag
from ...model.notes import Note, detail, guess
from .feature_names import are_snps

Array = NDArray[np.float64]

MOST_JUDGED_SINGLY = 200  # features; more share a unit, and are judged as one
LEAST_BLANKS = 0.01  # of the cells; fewer are likelier to have been lost
FAR = 2  # times the range of the other values
MOST_CODED = 0.25  # of the values; a commoner one is a level, as 9 is among 1, 3 and 9
_NINES = re.compile(r"-?9+(?:\.9+)?")
_ONE_DIGIT = re.compile(r"(\d)\1{2,}")


def without_codes(file: str, data: Dataset, notes: list[Note]) -> Dataset:
    """One extreme value that recurs far outside the rest, as -999 does, marks a gap."""
    values = data.values
    if not isinstance(values, np.ndarray) or len(values) < 4:
        return data
    is_one = data.feature_word != "feature" or values.shape[1] > MOST_JUDGED_SINGLY
    ends = np.array([np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)])
    outermost = np.fmin.reduce(ends[0]), np.fmax.reduce(ends[1])
    for code in np.unique(outermost if is_one else ends).tolist():
        columns = (ends == code).any(axis=0)
        is_gap = code in outermost and _ends_a_scale(data, values, code, columns.sum())
        is_round = code == -1 or code <= -9 or (code >= 9 and code % 1 == 0) or _is_nines(code)
        if is_round and not is_gap:
            judged = values.reshape(-1, 1, order="A") if is_one else values[:, columns]
            is_gap = _is_code(file, judged, code, columns.sum())
        if is_gap:
            gaps = (values == code) & columns
            values = np.where(gaps, np.nan, values)
            notes.append(guess("reading.gap_code", code=_spell(code), count=int(gaps.sum())))
    return replace(data, values=values)


def _is_code(file: str, values: Array, code: float, spread: int) -> bool:
    """`values` are the columns that end in the code, and `spread` how many features do."""
    hits = values == code
    count = int(hits.sum())
    fewest = 2 if code <= -99 else 3
    if count < (1 if _is_nines(code) and not -99 < code < 999 else fewest):
        return False
    rest = ~hits & ~np.isnan(values)
    low = values.min(axis=0, where=rest, initial=np.inf)
    high = values.max(axis=0, where=rest, initial=-np.inf)
    is_varied = (high > low) & (rest.sum(axis=0) >= 6)
    is_far = is_varied & (np.maximum(low - code, code - high) > FAR * (high - low))
    is_rare = hits.mean(axis=0) < MOST_CODED
    # An amount cannot be negative, however wide its range; but a freezer may be at -20.
    amounts = (is_varied & (low >= 0)).sum()
    if code <= -9 and count >= fewest and amounts:
        is_shared = amounts > 1 or spread > values.shape[1]
        return _is_nines(code) or bool(is_shared) or (spread == 1 and len(set(values[rest])) > 10)
    if _is_nines(code):
        return bool((is_far & (is_rare | (abs(code) > 9))).any())
    if code == -1 and values.shape[1] > 1:  # among amounts, any negative number is far
        is_far |= is_varied & (low > 0) & (np.where(rest, values, 0) % 1 > 0).any(axis=0)
    is_odd = code <= -99 or _ONE_DIGIT.fullmatch(_spell(code))  # enough in a single column
    if (spread > 1 or is_odd) and (is_far & is_rare).sum() >= min(2, values.shape[1]):
        raise ReportError(
            f"{file} has the value {_spell(code)} {count:,} times, far outside all others. "
            f"If it marks a gap, give {flag('na', _spell(code))}; "
            f"if it was measured, give {flag('as_is', True)}."
        )
    return False


def _ends_a_scale(data: Dataset, values: Array, code: float, spread: int) -> bool:
    """9 among ratings up to 5, or one more value among the genotypes 0, 1 and 2."""
    if code not in (-1, *range(3, 10)) or spread <= (2 if code == 9 else 10):
        return False
    others = set(np.unique(values[(values != code) & ~np.isnan(values)]))
    if others == {0, 1, 2}:
        return code != 3 or are_snps(data.features.tolist())  # ratings go up to 3 as well
    return code == 9 and len(others) > 1 and others <= set(range(6))


def _is_nines(code: float) -> bool:
    return bool(_NINES.fullmatch(_spell(code)))


def _spell(code: float) -> str:
    return f"{code:.15g}"


def settle_zeros(data: Dataset, notes: list[Note]) -> Dataset:
    """No instrument measures an intensity of zero, and no table of reads is without one."""
    values = data.values
    if not isinstance(values, np.ndarray) or data.kind == "other":
        return data
    zeros = values == 0
    if data.kind in ("counts", "compositions"):
        blanks = np.isnan(values)
        if zeros.any() or blanks.mean() < LEAST_BLANKS or data.below_detection is not None:
            return data
        notes.append(guess("reading.blanks", count=int(blanks.sum())))
        return replace(data, values=np.where(blanks, 0, values))
    # Logs of intensities lie far above zero too.
    are_logs = data.feature_word == "protein" and not (values[~zeros] < 5).any()
    if not zeros.any() or not (data.kind in ("intensities", "ct") or are_logs):
        return data
    notes.append(detail("reading.gap_code", code="0", count=int(zeros.sum())))
    return replace(data, values=np.where(zeros, np.nan, values))
