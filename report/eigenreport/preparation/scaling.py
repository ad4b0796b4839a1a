"""Whether to give every feature unit variance."""

import numpy as np

from ..model.notes import Note, detail, guess
from ..numerics.matrices import Matrix
from ..numerics.moments import column_moments

SPREAD_RATIO = 10
TAIL = 0.05
DOMINANT_SHARE = 0.75
# The value `scale_reason` of results.json, by the kind of the note.
REASONS = {
    "preparation.scaled_as_asked": "the options say so",
    "preparation.one_unit": "the features share one unit",
    "preparation.one_range": "most features span the table's whole range",
    "preparation.scaled": "the features' spreads differ widely",
    "preparation.like_spreads": "the features' spreads are alike",
}


def choose_scaling(values: Matrix, asked: bool | None, shared_unit: bool) -> tuple[bool, Note]:
    """Decide, and note why.

    Features that share a unit (logs, expression) are not scaled, since there a wider spread means
    a larger change. Others are scaled if the widest twentieth spread over ten times as far as the
    narrowest twentieth, or if a few such features hold over three quarters of the variance.
    """
    if asked is not None:
        return asked, detail("preparation.scaled_as_asked", scaled=asked)
    if shared_unit:
        return False, detail("preparation.one_unit")

    if isinstance(values, np.ndarray) and _fill_one_range(values):
        return False, guess("preparation.one_range")

    variances = np.sort(column_moments(values)[1])
    tail = int(TAIL * len(variances)) + 1
    spreads = np.sqrt(variances / variances[tail - 1])
    dominated = variances[-tail:].sum() > DOMINANT_SHARE * variances.sum()
    ratio = spreads[-1] if dominated else spreads[-tail]
    if ratio > SPREAD_RATIO:
        return True, guess("preparation.scaled", fold=spreads[-1] / spreads[0])
    return False, guess("preparation.like_spreads", fold=SPREAD_RATIO)


def _fill_one_range(values: Matrix) -> bool:
    lowest, highest = values.min(axis=0), values.max(axis=0)
    spans_all = (lowest == lowest.min()) & (highest == highest.max())
    return bool(spans_all.mean() > 0.5)
