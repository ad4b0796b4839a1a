"""Learning from the samples whose time is known where the others belong."""

from dataclasses import dataclass

import numpy as np

from ..curve.vectors import squared_norms
from ..matrices import Array, row_slices
from .ranks import ranks_of

MOST_EXAMPLES = 500
_BLOCK = 60_000  # pairs at once, to stay in the CPU's cache
_NOISE_LEVELS = np.logspace(-4, 1, 11)


@dataclass(frozen=True, eq=False)
class Guide:
    """A Gaussian process regression of the rank of the time on the coordinates.

    Ranks, because times are often spaced by doubling, or are mere stages. The last coordinate is a
    rough order. If the times are known for only a stretch of that, a straight line in it is fitted
    first, or beyond the stretch the process would fall back to the middle and fold the path.
    """

    examples: Array
    reach: float
    weights: Array
    slope: float

    def __call__(self, points: Array) -> Array:
        """The expected rank of each point's time, in standard deviations of the known ranks."""
        blocks = row_slices((len(points), len(self.examples)), _BLOCK)
        alike = (_likeness(points[rows], self.examples, self.reach) for rows in blocks)
        rest = np.concatenate([likeness @ self.weights for likeness in alike])
        return self.slope * (points[:, -1] - self.examples[:, -1].mean()) + rest


def learn(points: Array, time: Array) -> Guide:
    """`time` is NaN where unknown. The noise level is the one that makes the times likeliest."""
    known = np.flatnonzero(~np.isnan(time))
    known = known[np.lexsort([points[known, 0], time[known]])][:: -(-len(known) // MOST_EXAMPLES)]
    examples, ranks = points[known], ranks_of(time[known])
    target = (ranks - ranks.mean()) / (ranks.std() or 1)
    rough = examples[:, -1] - examples[:, -1].mean()
    is_partial = _is_a_stretch(np.ptp(rough) / (np.ptp(points[:, -1]) or 1), len(rough))
    slope = float(rough @ target / (rough @ rough or 1)) if is_partial else 0.0
    reach = 2 * np.sqrt(2 * points.var(axis=0).sum())  # twice the usual distance between points

    variances, modes = np.linalg.eigh(_likeness(examples, examples, reach))
    parts = modes.T @ (target - slope * rough)
    spreads = variances + _NOISE_LEVELS[:, None]
    misfit = (parts**2 / spreads).sum(axis=1) + 1e-12
    cost = len(target) * np.log(misfit) + np.log(spreads).sum(axis=1)
    return Guide(examples, reach, modes @ (parts / spreads[cost.argmin()]), slope)


def _is_a_stretch(span: float, count: int) -> bool:
    """Whether so many samples, picked at random, would span so little under one time in 100."""
    return span < 0.75 and span ** (count - 1) * (count - (count - 1) * span) < 0.01


def _likeness(points: Array, examples: Array, reach: float) -> Array:
    """The Matérn kernel of order 3/2, which allows for a series that changes pace."""
    centre, unit = examples.mean(axis=0), reach / np.sqrt(3)
    points, examples = (points - centre) / unit, (examples - centre) / unit
    squares = squared_norms(points)[:, None] + squared_norms(examples) - 2 * points @ examples.T
    distances = np.sqrt(np.maximum(squares, 0))
    return (1 + distances) * np.exp(-distances)
