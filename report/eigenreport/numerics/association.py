"""How closely scores follow a factor, and two factors each other.

A factor has one entry a sample and no gaps. An array of floats is a quantity; anything else
(text, integer codes) holds categories. Scores are one column, or samples × components.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .anova import deviations, is_quantity, merge_repeats, one_way, share_of, split_plot
from .grouping import codes, pair_codes
from .matrices import Array


@dataclass(frozen=True, eq=False)
class Association:
    """The result of `associate`, with one entry a component.

    Attributes:
        strength: the share of variance that the factor explains beyond chance, from 0 to 1:
            adjusted η² for categories, adjusted r² for a quantity.
        p_value: from the F test; 1 where too few samples are left to test with.
    """

    strength: Array
    p_value: Array


def eta_squared(scores: ArrayLike, groups: ArrayLike) -> Array:
    """The share of the scores' variance that lies between the groups' means.

    Args:
        scores: one column, or samples × components.
        groups: one label a sample.

    >>> float(eta_squared([1, 2, 3, 4], list("aabb")))
    0.8
    """
    anova = one_way(np.asarray(scores, dtype=np.float64), codes(groups))
    return share_of(anova.explained, anova.total)


def adjusted_eta_squared(scores: ArrayLike, groups: ArrayLike) -> Array:
    """η² less what as many random groups would get, so that many levels win nothing.

    Args:
        scores: one column, or samples × components.
        groups: one label a sample.

    >>> float(adjusted_eta_squared([1, 2, 3, 4], list("aabb")).round(2))
    0.7
    """
    return associate(scores, codes(groups)).strength


def correlation(scores: ArrayLike, quantity: ArrayLike, subjects: ArrayLike | None = None) -> Array:
    """Pearson's r; 0 where either side is constant. Repeats count once, as in `associate`.

    Args:
        scores: one column, or samples × components.
        quantity: one number a sample.
        subjects: whose measurement each sample is.

    >>> float(correlation([1, 2, 3, 4], [1, 3, 2, 4]))
    0.8
    """
    if subjects is not None:
        scores, rows = merge_repeats(scores, quantity, subjects)
        quantity = np.asarray(quantity)[rows]
    y, x = deviations(scores), deviations(quantity)
    return np.clip(share_of(x @ y, np.sqrt(x @ x * np.sum(y**2, axis=0))), -1, 1)


def associate(
    scores: ArrayLike, factor: ArrayLike, subjects: ArrayLike | None = None
) -> Association:
    """Measure and test how closely each column of scores follows the factor.

    With `subjects`, a subject's repeats at one level of the factor count once, as their mean.
    Differences between subjects and changes within them are then each judged against their own
    noise, as in a split-plot analysis of variance.

    Args:
        scores: one column, or samples × components.
        factor: floats for a quantity, or labels.
        subjects: whose measurement each sample is.

    >>> float(associate([1, 2, 3, 4], list("aabb")).p_value.round(3))
    0.106
    """
    y, x = np.asarray(scores, dtype=np.float64), np.asarray(factor)
    if x.shape != y.shape[:1]:
        raise ValueError(f"the factor must have one entry for each of the {len(y)} samples")
    strata = [one_way(y, x)] if subjects is None else split_plot(y, x, codes(subjects))
    tested = [stratum for stratum in strata if stratum.testable]
    if not tested:
        return Association(np.zeros(y.shape[1:]), np.ones(y.shape[1:]))
    explained = np.sum([stratum.explained - stratum.by_chance for stratum in tested], axis=0)
    total = np.sum([stratum.total for stratum in strata], axis=0)
    p_value = len(tested) * np.min([stratum.p_value for stratum in tested], axis=0)
    return Association(np.clip(share_of(explained, total), 0, 1), np.minimum(p_value, 1))


def confounding(first: ArrayLike, second: ArrayLike) -> float:
    """How far one factor gives the other away: 0 for no more than chance, 1 for wholly.

    For two sets of categories this is Cramér's V², adjusted for chance in the way that η² is.

    Args:
        first, second: floats for a quantity, or labels.

    >>> confounding(list("aaabbb"), list("xxxyyy"))
    1.0
    """
    a, b = np.asarray(first), np.asarray(second)
    if is_quantity(a) or is_quantity(b):
        return float((associate(a, b) if is_quantity(a) else associate(b, a)).strength)
    a, b = codes(a), codes(b)
    _, rows, counts = np.unique(pair_codes(a, b), return_index=True, return_counts=True)
    phi_squared = np.sum(counts**2 / (np.bincount(a)[a[rows]] * np.bincount(b)[b[rows]])) - 1
    by_chance = a.max() * b.max() / max(len(a) - 1, 1)
    most = min(a.max(), b.max()) - by_chance
    return float(min(max((phi_squared - by_chance) / most, 0), 1)) if most > 0 else 0.0


def is_nested(inner: ArrayLike, outer: ArrayLike) -> bool:
    """Whether each level of `inner` occurs with only one level of `outer`.

    Args:
        inner, outer: one label a sample.

    >>> is_nested([1, 1, 2, 3], list("aaab"))
    True
    """
    levels = codes(inner)
    return bool(pair_codes(levels, codes(outer)).max() == levels.max())
