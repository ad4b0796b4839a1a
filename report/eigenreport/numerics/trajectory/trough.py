"""A fork with no trunk, which by its shape is one curve from one fate to the other."""

import numpy as np

from ..matrices import Array
from .ranks import ranks_of
from .trends import feature_trends

_FEWEST = 200
_RISE = 3.0  # times the counts of the trough, on either side
_LEAST_EFFECT = 0.5  # libraries that are shallow by mishap lie among deep ones of their own kind
_OUTER = 0.15  # of the order, at each end
_DF = 8


def trough(pseudotime: Array, depth: Array) -> int | None:
    """The row at which the counts are fewest, if they rise steeply from there to both ends.

    Progenitors have switched on the genes of neither fate. Where those genes make up most of a
    table, as in a panel of markers, dividing by the library size hides just that.
    """
    if len(depth) < _FEWEST:
        return None
    ranks = ranks_of(pseudotime)
    trend = feature_trends(np.log(depth)[:, None], ranks, df=_DF)
    levels = trend.profiles[:, 0]
    outer = int(_OUTER * len(levels))
    lowest = outer + levels[outer:-outer].argmin()
    rise = np.exp(min(levels[:outer].mean(), levels[-outer:].mean()) - levels[lowest])
    if rise < _RISE or trend.effect[0] < _LEAST_EFFECT:
        return None
    return int(abs(ranks - trend.grid[lowest]).argmin())
