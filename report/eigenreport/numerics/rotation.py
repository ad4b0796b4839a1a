"""Whether a factor shows in a whole table, given other factors: a rotation test (Langsrud 2005).

Three against three can be relabelled in only ten ways, so permuting never gives p below 0.1.
But if the samples are independent and normal, a factor without effect points in a direction
like any other, however the features are correlated, and directions are endless.

A factor has one entry a sample and no gaps. Floats are a quantity; integers code categories.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, gammainc

from .grouping import codes, group_means
from .matrices import Array

Factor = NDArray[Any]
RIDGE = 1 / 3
SMALLEST_P = 1e-12  # the tail is an approximation, and so is normality
MOST_DF_TO_DRAW = 6  # among so few directions three moments are too coarse a guide
DRAWS = 20_000
FEWEST_BEATEN = 20


@dataclass(frozen=True, eq=False)
class FactorTest:
    """The result of `Adjusted.test`.

    Attributes:
        p_value: of the whole table; None if the design leaves nothing to test with.
        explained: the sum of squares that the factor adds, for each column of the scores.
        column_share: that, as a share of what the other factors leave of the column.
        column_p: the F test of each column alone.
        by_chance: the variance that an idle factor with as many levels would seem to explain.
        factor_df, total_df: the factor's degrees of freedom, of those that the others leave.
    """

    p_value: float | None
    explained: Array
    column_share: Array
    column_p: Array
    by_chance: float
    factor_df: int
    total_df: int


class Adjusted:
    """Scores with the mean and the factors `given` taken out, ready to test further factors.

    >>> groups = np.repeat([0, 1], 3)
    >>> scores = np.random.default_rng(0).normal(size=(6, 50)) + 2 * groups[:, None]
    >>> Adjusted(scores).test(groups).p_value < 0.001
    True
    """

    def __init__(self, scores: Array, given: Sequence[Factor] = ()) -> None:
        self.given = list(given)
        self.residuals, self.used_df = residuals(scores, given)
        self.df = len(scores) - self.used_df
        variances, axes = np.linalg.eigh(self.residuals.T @ self.residuals)
        real = variances > 1e-12 * np.sum(scores**2)
        variances, axes = variances[real][::-1], axes[:, real][:, ::-1]
        # Directions far above the median count alike, so a strong one cannot drown the rest.
        ridge = RIDGE * np.median(variances) if real.any() else 1.0
        self.weights = variances / (variances + ridge)
        self.weighting = axes / np.sqrt(variances + ridge)

    def test(self, factor: Factor) -> FactorTest:
        """Pillai's trace with a ridge, against its law under rotation."""
        left, used_df = residuals(self.residuals, [*self.given, factor])
        fitted, factor_df = self.residuals - left, used_df - self.used_df
        explained, total = np.sum(fitted**2, axis=0), np.sum(self.residuals**2, axis=0)
        share = np.clip(explained / np.where(total > 0, total, np.inf), 0, 1)
        by_chance = total.sum() / (len(fitted) - 1) * factor_df / max(self.df, 1)
        if not 0 < factor_df < self.df:
            return FactorTest(
                None, explained, share, np.ones_like(total), by_chance, factor_df, self.df
            )
        column_p = betainc((self.df - factor_df) / 2, factor_df / 2, 1 - share)
        trace = float(np.sum((fitted @ self.weighting) ** 2))
        p_value = rotation_tail(trace, self.weights, factor_df, self.df)
        return FactorTest(p_value, explained, share, column_p, by_chance, factor_df, self.df)


def rotation_tail(trace: float, weights: Array, factor_df: int, df: int) -> float:
    """The chance that `factor_df` random directions among `df` gather so much of the weights."""
    weights = np.pad(weights[:df], (0, max(df - len(weights), 0)))
    if np.ptp(weights) < 1e-9:
        return 1.0
    fitted = _beta_tail(trace, weights, factor_df)
    if df > MOST_DF_TO_DRAW:
        return fitted
    beaten = int(np.sum(_random_directions(factor_df, df) @ weights >= trace))
    return beaten / DRAWS if beaten >= FEWEST_BEATEN else min(fitted, FEWEST_BEATEN / DRAWS)


@cache
def _random_directions(count: int, df: int) -> Array:
    """For each draw of `count` perpendicular directions, how much of each axis they hold."""
    directions = np.linalg.qr(np.random.default_rng(0).normal(size=(DRAWS, df, count)))[0]
    return np.sum(directions**2, axis=2)


def _beta_tail(trace: float, weights: Array, factor_df: int) -> float:
    """Give the shortfall from the largest possible trace the beta law with its exact moments.

    If one weight stands out from equal ones, that is the F test on its component.
    """
    df = len(weights)
    excess, share = weights - weights.mean(), factor_df / df
    most = weights[:factor_df].sum()
    mean = excess[:factor_df].sum()
    variance = 2 * factor_df * (1 - share) * np.sum(excess**2) / ((df - 1) * (df + 2))
    lopsided = 4 * df * (1 - 2 * share) / (max(df - 2, 1) * (df + 4))
    third = -variance * lopsided * np.sum(excess**3) / np.sum(excess**2)
    shortfall = max(most - trace, 0)

    below_gamma = 2 * variance**2 - third * mean
    if below_gamma <= 1e-9 * variance**2:  # more skewed than any beta law
        tail = gammainc(mean**2 / variance, shortfall * mean / variance)
    else:
        size = 2 * (mean**2 * variance + mean * third - variance**2) / below_gamma
        reach = mean + (size + 1) * variance / mean
        tail = betainc(size * mean / reach, size * (1 - mean / reach), min(shortfall / reach, 1))
    return max(float(tail), SMALLEST_P)


def residuals(values: Array, factors: Sequence[Factor]) -> tuple[Array, int]:
    """What a linear model of the factors leaves of each column, and the model's rank.

    The factor with most levels is taken out by its means, so it may have thousands.
    """
    categories = [codes(factor) for factor in factors if factor.dtype.kind != "f"]
    *others, largest = sorted([np.zeros(len(values), np.intp), *categories], key=np.max)
    quantities = [factor for factor in factors if factor.dtype.kind == "f"]
    columns = [indicators(factor) for factor in [*others[1:], *quantities]]
    left, rank = values - group_means(values, largest)[largest], int(largest.max()) + 1
    if not columns:
        return left, rank
    design = np.hstack(columns)
    basis, sizes, _ = np.linalg.svd(design - group_means(design, largest)[largest], False)
    basis = basis[:, sizes > 1e-8]  # the design's entries are of order one
    return left - basis @ (basis.T @ left), rank + basis.shape[1]


def remove_batch(values: Array, batch: Factor, kept: Sequence[Factor]) -> Array:
    """Fit the batch together with the factors `kept`, and subtract the batch's part alone."""
    if not kept:
        return residuals(values, [batch])[0]
    design = np.hstack([indicators(factor) for factor in kept])
    slopes = np.linalg.lstsq(residuals(design, [batch])[0], values, rcond=1e-8)[0]
    return residuals(values - design @ slopes, [batch])[0] + design @ slopes


def indicators(factor: Factor) -> Array:
    """A factor's columns in a linear model: one for a quantity, or one for each level."""
    if factor.dtype.kind == "f":
        return ((factor - factor.mean()) / (factor.std() or 1))[:, None]
    return np.equal.outer(factor, np.unique(factor)).astype(np.float64)
