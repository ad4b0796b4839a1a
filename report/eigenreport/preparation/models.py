"""One factor tested in the samples' scores, given some others and counted by the right units."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..numerics.association import is_nested
from ..numerics.grouping import codes, group_means, pair_codes
from ..numerics.matrices import Array
from ..numerics.rotation import Adjusted, Factor, FactorTest, indicators
from .relations import Layout

MOST_COMPONENTS = 50
MOST_LEVELS_TO_AVERAGE = 12
SECOND_LOOK = 0.1  # of the allowance, for a quantity taken by stages
MUCH_MORE = 1.25  # times the variance that its ranks explain


class Models:
    """Keeps each adjustment of the scores, since most factors are judged given the same few."""

    def __init__(self, layout: Layout, scores: Array) -> None:
        self.layout, self.scores = layout, scores[layout.rows, :MOST_COMPONENTS]
        self._adjusted: dict[tuple[frozenset[str], bytes], Adjusted] = {}

    def adjusted(self, given: Sequence[str], rows: NDArray[np.bool_] | None = None) -> Adjusted:
        rows = np.full(len(self.scores), True) if rows is None else rows
        if (key := (frozenset(given), rows.tobytes())) not in self._adjusted:
            factors = [self.layout.numbers(name)[rows] for name in given]
            self._adjusted[key] = Adjusted(self.scores[rows], factors)
        return self._adjusted[key]

    def test(self, name: str, given: Sequence[str] = (), units: str | None = None) -> FactorTest:
        """With `units`, the samples of one unit at one level of the factor count once."""
        known = self.layout.levels[name] >= 0
        factor = self.layout.numbers(name)[known]
        if units is not None:
            cells = pair_codes(codes(self.layout.levels[units][known]), codes(factor))
            if cells.max() + 1 < len(cells):
                others = [self.layout.numbers(other)[known] for other in given]
                others = [column for other in others for column in _by_cell(other, cells)]
                means = Adjusted(group_means(self.scores[known], cells), others)
                return means.test(factor[np.unique(cells, return_index=True)[1]])
        return self.adjusted(given, known).test(factor)

    def spelling(self, name: str, given: list[str]) -> list[str]:
        """The columns that between them spell a factor out, as `Cold` and `Heat` do `Control`."""
        needed = list(given)
        for other in given:
            if self.test(name, rest := [n for n in needed if n != other]).factor_df == 0:
                needed = rest
        return needed or given


def unsteady_quantities(layout: Layout, scores: Array, limit: float) -> frozenset[str]:
    """The quantities that show far better by stages than by rank, as in a passing response."""
    names = frozenset(filter(layout.is_quantity, layout.levels))
    by_rank, by_stage = Models(layout, scores), Models(replace(layout, unsteady=names), scores)

    def is_unsteady(name: str) -> bool:
        ranks, stages = by_rank.test(name), by_stage.test(name)
        if p_or_one(stages) >= SECOND_LOOK * limit or p_or_one(ranks) >= limit:
            return p_or_one(stages) < SECOND_LOOK * limit
        known = layout.levels[name] >= 0
        beyond_ranks = by_rank.adjusted([name], known).test(layout.stages(name)[known])
        is_more = stages.explained.sum() > MUCH_MORE * ranks.explained.sum()
        return bool(is_more and p_or_one(beyond_ranks) < SECOND_LOOK * limit)

    return frozenset(filter(is_unsteady, names))


def p_or_one(test: FactorTest) -> float:
    return 1.0 if test.p_value is None else test.p_value


def _by_cell(factor: Factor, cells: NDArray[np.intp]) -> list[Factor]:
    """A factor's value in each cell; or, where it varies there, the cell's share of each level."""
    if is_nested(cells, factor):
        return [factor[np.unique(cells, return_index=True)[1]]]
    if factor.dtype.kind != "f" and factor.max() >= MOST_LEVELS_TO_AVERAGE:
        return []
    return list(group_means(indicators(factor), cells).round(9).T)
