"""Gaps among positions on a line: stretches far emptier than somewhere on each side of them."""

import numpy as np
from numpy.typing import NDArray

from ..matrices import Array

_CONTRAST = 20.0  # a gap is at least this many times emptier than the crowds on both sides
_RUNS = (1, 2, 4, 6, 8, 12, 16, 24, 32, 64, 128)  # spacings in a gap or, from 4 up, in a crowd


def clumps(positions: Array, resolution: float) -> list[NDArray[np.intp]]:
    """The indices of the positions, in order, split at every gap.

    No crowd counts as narrower than `resolution`, or the ties at a sharp bend would make one.
    """
    threshold = 2 * np.log(len(positions))  # the gap and the crowd were both searched for

    def split(rows: NDArray[np.intp]) -> list[NDArray[np.intp]]:
        evidence, cut = _clearest_gap(positions[rows], resolution)
        return split(rows[:cut]) + split(rows[cut:]) if evidence > threshold else [rows]

    return split(positions.argsort())


def _clearest_gap(ordered: Array, resolution: float) -> tuple[float, int]:
    """The evidence for the clearest gap of any width, and the index at which to cut it."""
    best = (0.0, 0)
    for run in (run for run in _RUNS if run < len(ordered)):
        before = _emptier_than_earlier(ordered, run, resolution)
        after = _emptier_than_earlier(-ordered[::-1], run, resolution)[::-1]
        evidence = np.minimum(before, after) * _emptier_than_average(ordered, run)
        first = int(evidence.argmax())
        widest = first + int(np.diff(ordered[first : first + run + 1]).argmax())
        best = max(best, (float(evidence[first]), widest + 1))
    return best


def _emptier_than_average(ordered: Array, run: int) -> NDArray[np.bool_]:
    """Which runs of so many spacings are wider than chance would make any, were all alike."""
    n = len(ordered)
    expected = run * (ordered[-1] - ordered[0] + 1e-9) / (n - 1)
    excess = np.maximum((ordered[run:] - ordered[:-run]) / expected, 1)
    return run * (excess - 1 - np.log(excess)) > np.log(n)


def _emptier_than_earlier(ordered: Array, run: int, resolution: float) -> Array:
    """For each run of so many spacings, the evidence that it is emptier than a crowd before it.

    Spacings of evenly scattered points are exponential, so the evidence is the log-likelihood
    ratio of two rates against one.
    """
    spacing = (ordered[run:] - ordered[:-run]) / run
    evidence = np.zeros(len(spacing))
    for crowd in (crowd for crowd in _RUNS if 4 <= crowd < len(spacing)):
        spans = np.maximum(ordered[crowd:] - ordered[:-crowd], resolution)
        tightest = np.minimum.accumulate(spans)[: len(spacing) - crowd] / crowd
        contrast = spacing[crowd:] / tightest
        contrast[contrast < _CONTRAST] = 1
        pooled = (run * contrast + crowd) / (run + crowd)
        ratio = (run + crowd) * np.log(pooled) - run * np.log(contrast)
        evidence[crowd:] = np.maximum(evidence[crowd:], ratio)
    return evidence
