"""A table too long to fit whole: trace the path through some of its samples, and place the rest."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..matrices import Array, row_slices
from .cloud import Rows
from .direction import Path
from .guide import MOST_EXAMPLES
from .hints import Hints
from .route import Route
from .tracing import Trajectory

MOST_FITTED = 20_000  # the path is by then far surer than any one sample's place on it
_BLOCK = 1_000_000  # scores at once


def drawn_rows(n: int, hints: Hints) -> Rows:
    """A seeded choice of rows, in their order. It keeps the start, and times that are scarce."""
    turn = np.random.default_rng(0).permutation(n)
    if hints.time is not None:
        known = np.flatnonzero(~np.isnan(hints.time))
        turn[known[turn[known].argsort()[:MOST_EXAMPLES]]] = -1
    if hints.start is not None:
        turn[hints.start] = -1
    return np.sort(turn.argsort()[:MOST_FITTED])


def with_the_rest(found: Trajectory, rows: Rows, scores: Array) -> Trajectory:
    """`found` was traced through those rows of the scores. The same, with a place for every row."""
    if len(rows) == len(scores):
        return found
    path = _placed(found.route, scores)
    ranks = np.empty(len(scores), dtype=np.intp)
    ranks[path.pseudotime.argsort()] = np.arange(1, len(scores) + 1)
    # The fit saw neither the other samples nor their times.
    blind = ranks / len(ranks) if found.is_guided else path.pseudotime.copy()
    blind[rows] = found.blind
    return replace(
        found,
        route=replace(found.route, path=path),
        refits=replace(found.refits, intervals=_borrowed(found.refits.intervals, rows, ranks)),
        blind=blind,
    )


def _placed(route: Route, scores: Array) -> Path:
    blocks = [
        vars(route.path.project(route.points(scores[rows])))
        for rows in row_slices(scores.shape, _BLOCK)
    ]
    joined: dict[str, Any] = {
        name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]
    }
    return replace(route.path, **joined)


def _borrowed(intervals: NDArray[np.intp], rows: Rows, ranks: Rows) -> NDArray[np.intp]:
    """Each sample takes the interval of the drawn sample next to it along the path."""
    order = ranks[rows].argsort()
    neighbours = order[np.searchsorted(ranks[rows][order], ranks).clip(max=len(rows) - 1)]
    lowest, highest = (intervals[neighbours] - [1, 0]).T * len(ranks) // len(rows)
    return np.column_stack([np.minimum(lowest + 1, ranks), np.maximum(highest, ranks)])
