"""What the values say of a set of columns. Samples are of one kind, and move together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..grids.grid import Grid

FEWEST_ROWS = 15  # below this, any column may look unlike the others by chance
MOST_ROWS = 2000
MOST_CELLS = 400_000
NO_SIZE = -300  # of a column of zeros


@dataclass(frozen=True)
class Profiles:
    """Each property has one value a column."""

    values: pd.DataFrame  # of evenly spread rows

    @classmethod
    def of(cls, grid: Grid, columns: Sequence[int]) -> "Profiles":
        rows = max(50, min(MOST_ROWS, MOST_CELLS // max(1, len(columns))))
        return cls(pd.DataFrame(grid.numbers[:: len(grid) // rows + 1][:, columns]))

    @cached_property
    def size(self) -> NDArray[np.float64]:
        """In powers of ten."""
        sizes = self.values.abs()
        return np.log10(sizes[sizes > 0].quantile(0.75)).fillna(NO_SIZE).to_numpy()

    @cached_property
    def whole(self) -> NDArray[np.bool_]:
        return ~(np.floor(self.values) < self.values).any().to_numpy()

    @cached_property
    def signed(self) -> NDArray[np.bool_]:
        return (self.values < 0).mean().to_numpy() > 0.05

    @cached_property
    def agreement(self) -> NDArray[np.float64]:
        """The rank correlation with all the other columns together."""
        ranks = (self.values.rank(pct=True) - 0.5).fillna(0).to_numpy()
        ranks = ranks - ranks.mean(axis=0)
        others = ranks.sum(axis=1, keepdims=True) - ranks
        lengths = np.linalg.norm(ranks, axis=0) * np.linalg.norm(others, axis=0)
        return (ranks * others).sum(axis=0) / np.maximum(lengths, 1e-12)

    def share_a_size(self, within: float = 1) -> bool:
        """Whether most columns that are not all zero lie within so many powers of ten."""
        sizes = self.size[self.size > NO_SIZE]
        return bool(len(sizes) and np.ptp(np.quantile(sizes, [0.15, 0.85])) < within)

    def share_a_scale(self) -> bool:
        """Ratings share a size too, but have only a few values."""
        levels = self.values.nunique().median()
        return self.share_a_size() and levels > min(11, len(self.values) / 2)

    def look_like_samples(self) -> bool:
        """Whether the rows are amounts that differ a hundredfold, and do so in every column."""
        if self.signed.mean() > 0.3 or not self.share_a_scale():
            return False
        amounts = self.values.mean(axis=1)
        low, high = amounts[amounts > 0].quantile([0.02, 0.98])
        return bool(high > 100 * low and np.median(self.agreement) > 0.7)


def rounding(values: NDArray[np.float64]) -> float:
    """How far the values may have been moved to give them the decimals that they have."""
    exact = (it for it in range(7) if np.allclose(values, values.round(it), rtol=1e-12, atol=0))
    return 0.51 * 10.0 ** -next(exact, 7)
