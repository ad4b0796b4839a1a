"""Whether a set of genes has higher or lower loadings than the other genes."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr

from .matrices import Array

CORRELATION = 0.01  # between the genes of a set; to assume none makes every large set significant


def set_test(weights: Array, members: NDArray[np.intp]) -> tuple[float, float]:
    """t and its two-sided p, allowing for correlated genes as Wu and Smyth (2012) do."""
    total, inside = len(weights), len(members)
    outside = total - inside
    difference = (weights[members].mean() - weights.mean()) * total / outside
    between = difference**2 * inside * outside / total
    variance = max(total * weights.var() - between, np.finfo(float).tiny) / (total - 2)
    inflation = 1 + (inside - 1) * CORRELATION
    t = difference / np.sqrt(variance * (inflation / inside + 1 / outside))
    return float(t), float(2 * stdtr(total - 2, -abs(t)))


def false_discovery_rates(p_values: Array) -> Array:
    """Benjamini and Hochberg's adjustment."""
    order = np.argsort(-p_values)
    rates = np.minimum.accumulate(p_values[order] * len(order) / np.arange(len(order), 0, -1))
    return rates[np.argsort(order)]
