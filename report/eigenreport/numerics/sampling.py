"""A part of a very large table that can stand for the whole."""

import numpy as np
from numpy.typing import NDArray


def some_rows(count: int, most: int) -> NDArray[np.intp]:
    """All of `count` rows, or `most` of them at random: in order, and the same in every run."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))
