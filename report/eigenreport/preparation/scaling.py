"""Whether to give every feature unit variance."""

import numpy as np

from ..numerics.centring import Matrix, column_moments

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

    variances = np.sort(column_moments(values)[1])
    tail = int(TAIL * len(variances)) + 1
    spreads = np.sqrt(variances / variances[tail - 1])
    dominated = variances[-tail:].sum() > DOMINANT_SHARE * variances.sum()
    ratio = spreads[-1] if dominated else spreads[-tail]
    if ratio > SPREAD_RATIO:
        return True, f"the features' spreads differ {ratio:,.0f}-fold"
    return False, f"the features' spreads are alike, mostly within {SPREAD_RATIO}-fold"
