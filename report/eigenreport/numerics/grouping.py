"""Labels as codes from 0, and means by code."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .matrices import Array


def codes(labels: ArrayLike) -> NDArray[np.intp]:
    """Number the levels from 0."""
    return np.unique(labels, return_inverse=True)[1]


def pair_codes(first: NDArray[np.intp], second: NDArray[np.intp]) -> NDArray[np.intp]:
    """Number the combinations of two sets of codes."""
    return codes(first * (second.max() + 1) + second)


def group_means(values: Array, groups: NDArray[np.intp]) -> Array:
    """One row for each code."""
    sizes = np.bincount(groups)
    sums = np.add.reduceat(values[np.argsort(groups)], np.cumsum(sizes) - sizes)
    return (sums.T / sizes).T
