"""The analysis of variance behind `association`: one way, or split between and within subjects."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import fdtrc

from .grouping import codes, group_means, pair_codes
from .matrices import Array


@dataclass(frozen=True)
class Anova:
    """A sum of squares, the part of it that a factor explains, and their degrees of freedom."""

    total: Array
    explained: Array
    total_df: int
    factor_df: int

    @property
    def testable(self) -> bool:
        return 0 < self.factor_df < self.total_df

    @property
    def by_chance(self) -> Array:
        """What a factor with as many degrees of freedom would explain of the unexplained."""
        unexplained = np.maximum(self.total - self.explained, 0)
        return unexplained * self.factor_df / (self.total_df - self.factor_df)

    @property
    def p_value(self) -> Array:
        f_ratio = share_of(self.explained, np.maximum(self.by_chance, 1e-15 * self.total))
        return fdtrc(self.factor_df, self.total_df - self.factor_df, f_ratio)


def merge_repeats(
    scores: ArrayLike, factor: ArrayLike, subjects: ArrayLike
) -> tuple[Array, NDArray[np.intp]]:
    """The mean scores of each subject at each level of the factor, and the first row of each."""
    cells = pair_codes(codes(subjects), codes(factor))
    means = group_means(np.asarray(scores, dtype=np.float64), cells)
    return means, np.unique(cells, return_index=True)[1]


def one_way(y: Array, factor: NDArray[Any]) -> Anova:
    y = deviations(y)
    total = np.sum(y**2, axis=0)
    if is_quantity(factor):
        x = deviations(factor)
        return Anova(total, share_of((x @ y) ** 2, x @ x), len(y) - 1, 1)
    groups = codes(factor)
    between = np.bincount(groups) @ group_means(y, groups) ** 2
    return Anova(total, between, len(y) - 1, int(groups.max()))


def split_plot(y: Array, factor: NDArray[Any], subjects: NDArray[np.intp]) -> list[Anova]:
    y, rows = merge_repeats(y, factor, subjects)
    factor, subjects = factor[rows], subjects[rows]
    n_cells, n_subjects = len(y), int(subjects.max()) + 1
    if n_cells == n_subjects:
        return [one_way(y, factor)]

    if is_quantity(factor):
        design = deviations(factor)[:, None] / factor.std()
    else:
        levels = codes(factor)
        design = np.equal.outer(levels, np.arange(1, levels.max() + 1)).astype(np.float64)
    subject_y, subject_design = group_means(y, subjects), group_means(design, subjects)
    weight = np.sqrt(n_cells / n_subjects)  # puts the two sums of squares on one scale
    return [
        _regress(weight * deviations(subject_y), deviations(subject_design), n_subjects - 1),
        _regress(y - subject_y[subjects], design - subject_design[subjects], n_cells - n_subjects),
    ]


def _regress(y: Array, design: Array, total_df: int) -> Anova:
    basis, sizes, _ = np.linalg.svd(design, full_matrices=False)
    basis = basis[:, sizes > 1e-8]  # the design's entries are of order one
    return Anova(np.sum(y**2, axis=0), np.sum((basis.T @ y) ** 2, axis=0), total_df, len(basis.T))


def is_quantity(factor: NDArray[Any]) -> bool:
    return factor.dtype.kind == "f"


def deviations(values: ArrayLike) -> Array:
    array = np.asarray(values, dtype=np.float64)
    shifted = array - array[0]  # so that a constant gives exact zeros
    return shifted - shifted.mean(axis=0)


def share_of(part: Array, whole: Array) -> Array:
    return part / np.where(whole > 0, whole, np.inf)
