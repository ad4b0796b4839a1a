"""Which transform a table needs: by its kind if the reader knows that, else by its values."""

import numpy as np

from ..model.dataset import Kind
from ..numerics.census import census, glance
from ..numerics.matrices import Array, Matrix, dense
from ..numerics.passes import stores_sparse
from ..options import Transform

LARGEST_LOG = 100  # no logarithm of a measurement gets this high
LARGEST_LOG_OF_READS = 25  # logs that crowd near zero have a long tail too, but end before this
MOST_NEGATIVE = 0.02  # a few come of subtracting a background
MOST_NEGATIVE_SIGNALS = 0.35  # and on old microarrays, many
MANY_ZEROS = 0.05
UNEVEN_DEPTH = 1.5
FEWEST_IN_A_PANEL = 15  # fewer columns are an ordinary table, which is taken as it stands
FEWEST_IN_A_PROFILE = 100
WIDE_FOLD = 8


def default_transform(kind: Kind, table: Matrix) -> Transform:
    if kind == "counts" or kind == "ct":
        return kind
    if kind == "compositions":
        return "none" if census(table).n_negative else "log-ratio"
    values = dense(glance(table)).astype(np.float64, copy=False)
    known = values[np.isfinite(values)]
    if not (known > 0).any() or np.mean(known < 0) > (
        MOST_NEGATIVE if kind == "other" else MOST_NEGATIVE_SIGNALS
    ):
        return "none"
    if kind == "other":
        is_amount = _each_is_skewed(values) or _span_decades(values)
    else:
        may_be_amount = kind == "intensities" or known.max() > LARGEST_LOG_OF_READS
        is_amount = bool(known.max() > LARGEST_LOG or (may_be_amount and _has_long_tail(known)))
    if not is_amount:
        return "none"
    if kind == "intensities" or not (stores_sparse(table) or _zeros_are_small(known, kind)):
        return "intensities"
    return "counts" if kind == "expression" and _are_estimated_reads(table, known) else "log"


def _each_is_skewed(values: Array) -> bool:
    """Most features range widely, with a long upper tail that a log would even out."""
    amounts = values[:, np.mean(values > 0, axis=0) > 0.5]
    if amounts.shape[1] < max(FEWEST_IN_A_PANEL, values.shape[1] / 2):
        return False
    ordered = np.sort(np.where(amounts > 0, amounts, np.nan), axis=0)
    places = np.outer([0.05, 0.5, 0.95], np.sum(amounts > 0, axis=0) - 1).round().astype(int)
    low, middle, high = np.take_along_axis(ordered, places, axis=0)
    return bool(np.mean((high > WIDE_FOLD * low) & (high - middle > 2 * (middle - low))) > 0.5)


def _span_decades(values: Array) -> bool:
    """Many features, of which a few are far more abundant than the rest."""
    known = values[np.isfinite(values)]
    is_profile = values.shape[1] >= FEWEST_IN_A_PROFILE
    return bool(is_profile and known.max() > LARGEST_LOG and _has_long_tail(known))


def _has_long_tail(known: Array) -> bool:
    middle, high = np.quantile(known[known > 0], [0.5, 0.99])
    return bool(high > WIDE_FOLD * middle)


def _zeros_are_small(known: Array, kind: Kind) -> bool:
    """In FPKM the values run down to zero. In intensities a zero lies far below all the rest."""
    smallest = np.quantile(known[known > 0], 0.01)
    has_traces = kind == "expression" and smallest < 1
    return bool(np.mean(known == 0) > (0 if has_traces else MANY_ZEROS) and smallest < 10)


def _are_estimated_reads(table: Matrix, known: Array) -> bool:
    """Reads as from salmon differ in depth. Unlike FPKM, many are whole or next to none tiny."""
    positive, found = known[known > 0], census(table)
    like_reads = np.mean(positive % 1 == 0) > 0.1 or np.mean(positive < 0.5) < 0.01
    is_uneven = found.row_totals.max() > UNEVEN_DEPTH * found.row_totals.min()
    return bool(is_uneven and like_reads and not found.n_negative)
