"""What one pass over a table's raw values tells: all that is needed to choose how to prepare it."""

from collections.abc import Callable
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .matrices import Array, Matrix, dense, joined, stored, with_stored
from .passes import remembered, rows_of, stacked, summed
from .streamed import Streamed

CELLS_IN_A_GLANCE = 1_000_000


@dataclass(frozen=True, eq=False)
class Census:
    """Sums pass over gaps. Detections are values above zero."""

    row_totals: Array
    row_detections: Array
    column_totals: Array
    column_detections: Array
    n_negative: int
    n_gaps: int
    n_infinite: int
    glance: Matrix


@remembered
def census(X: Matrix) -> Census:
    is_glanced = np.zeros(X.shape[0], bool)
    is_glanced[:: _stride(X)] = True
    totals, detections, *counts, glanced = summed(X, _count, is_glanced)
    return Census(joined(totals), joined(detections), *counts, joined(glanced))  # type: ignore[call-arg]


def glance(X: Matrix) -> Matrix:
    """Evenly spaced rows, in memory."""
    return census(X).glance if isinstance(X, Streamed) else X[:: _stride(X)]


def first_where(X: Matrix, test: Callable[[Array], Any]) -> tuple[int, int]:
    """The row and column of the first entry that passes the test, which a zero must fail."""

    def count_hits(block: Matrix, out: Array) -> None:
        out[:] = with_stored(block, test(stored(block))).sum(axis=1)

    row = int(np.flatnonzero(stacked(X, count_hits))[0])
    return row, int(np.argmax(test(dense(rows_of(X, [row])))))


def _stride(X: Matrix) -> int:
    return max(1, prod(X.shape) // CELLS_IN_A_GLANCE)


def _count(block: Matrix, is_glanced: NDArray[np.bool_]) -> tuple[Any, ...]:
    values = stored(block).astype(np.float64, copy=False)
    n_gaps = n_infinite = 0
    if not np.isfinite(values).all():
        gaps = np.isnan(values)
        n_gaps, n_infinite = int(gaps.sum()), int(np.isinf(values).sum())
        values = np.where(gaps, 0, values)
    known, detected = with_stored(block, values), with_stored(block, (values > 0).astype(float))
    down, across = np.ones(block.shape[0]), np.ones(block.shape[1])
    return (
        [known @ across],
        [detected @ across],
        down @ known,
        down @ detected,
        np.count_nonzero(values < 0),
        n_gaps,
        n_infinite,
        [block[is_glanced]] if is_glanced.any() else [],
    )
