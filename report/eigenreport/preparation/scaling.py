"""Whether to give every feature unit variance."""

import numpy as np

from ..numerics.centring import Matrix, column_moments, is_sparse

SPREAD_RATIO = 10
TAIL = 0.05
DOMINANT_SHARE = 0.75


def choose_scaling(values: Matrix, asked: bool | None, shared_unit: bool) -> tuple[bool, str]:
    """Decide, and give the reason as a clause that can follow "because".

    Features that share a unit (logs, expression) are not scaled, since there a wider spread means
    a larger change. Others are scaled if the widest twentieth spread over ten times as far as the
    narrowest twentieth, or if a few such features hold over three quarters of the variance.
    """
    if asked is not None:
        return asked, "the options say so"
    if shared_unit:
        return False, "the features share one unit"

    if not is_sparse(values) and _fill_one_range(values):
        return False, "most features span the table's whole range, as pixels and ratings do"

    variances = np.sort(column_moments(values)[1])
    tail = int(TAIL * len(variances)) + 1
    spreads = np.sqrt(variances / variances[tail - 1])
    dominated = variances[-tail:].sum() > DOMINANT_SHARE * variances.sum()
    ratio = spreads[-1] if dominated else spreads[-tail]
    if ratio > SPREAD_RATIO:
        return True, f"the features' spreads differ up to {spreads[-1] / spreads[0]:,.0f}-fold"
    return False, f"the features' spreads are alike, mostly within {SPREAD_RATIO}-fold"


def _fill_one_range(values: Matrix) -> bool:
    spans_all = (values.min(axis=0) == values.min()) & (values.max(axis=0) == values.max())
    return bool(spans_all.mean() > 0.5)
