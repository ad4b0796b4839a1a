"""Passes over a table, a block of rows at a time, whether it is in memory or streamed.

Each takes `work`, a function of one block and of the same rows of each array in `by_row`. Blocks
are cut and combined in one fixed way, so a result does not depend on the number of cores. A
cluster's workers must be able to import whatever `work` calls.
"""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial, reduce, wraps
from importlib import import_module
from math import prod
from operator import add
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController, threadpool_limits

from .matrices import (
    BLOCK_CELLS,
    Array,
    Matrix,
    checked,
    is_sparse,
    row_slices,
    stored,
    view,
    with_stored,
)
from .streamed import Streamed

Work = Callable[..., Any]
T = TypeVar("T")

FEWEST_FOR_THREADS = 4_000_000  # stored values
FEWEST_CELLS_FOR_TWO_THREADS = 10_000_000
MOST_THREADS = 8
SPARSE_BLOCK = 2**18  # stored values; each call on a sparse matrix has a cost of its own


def as_matrix(X: Any) -> Matrix:
    """X as an array, a CSR array or a streamed table. ValueError if it is no table of numbers."""
    dask = sys.modules.get("dask.array")
    if dask and isinstance(X, dask.Array):
        return Streamed.of_dask_array(X)
    return X if isinstance(X, Streamed) else checked(X)


def stores_sparse(X: Matrix) -> bool:
    """Whether the zeros are left out, in memory or in the file."""
    return X.has_sparse_blocks if isinstance(X, Streamed) else is_sparse(X)


def in_memory(X: Matrix) -> Matrix:
    return X.load() if isinstance(X, Streamed) else X


def rows_of(X: Matrix, rows: ArrayLike) -> Matrix:
    """Those rows, in that order and in memory."""
    if not isinstance(X, Streamed):
        return X[rows]
    ascending, places = np.unique(np.arange(X.shape[0])[np.asarray(rows)], return_inverse=True)
    return X[ascending].load()[places]


def remembered(find: Callable[[Matrix], T]) -> Callable[[Matrix], T]:
    """Have a streamed table keep what a pass has found, so that it is not made twice."""

    @wraps(find)
    def recall(X: Matrix) -> T:
        known = X.known if isinstance(X, Streamed) else {}
        if find.__name__ not in known:
            known[find.__name__] = find(X)
        return known[find.__name__]

    return recall


def combined(X: Matrix, work: Work, combine: Work, *by_row: Array, cells: int = 0) -> Any:
    """The blocks' results, combined two at a time. `cells` is a block's size, zeros included."""

    def over(table: Matrix, *own: Array, threads: bool = False) -> Any:
        return reduce(combine, _results(table, work, own, cells, threads))

    if isinstance(X, Streamed):
        return X.map(over, *by_row).reduce(combine)
    return over(X, *by_row, threads=True)


def summed(X: Matrix, work: Work, *by_row: Array, cells: int = 0) -> Any:
    """The sums of the tuples that `work` gives, place by place. Lists among them are joined."""
    return combined(X, work, _add_each, *by_row, cells=cells)


def stacked(X: Matrix, fill: Work, *widths: int, cells: int = 0) -> Array:
    """A new array with a row for each of X's, of which `fill(block, out)` writes a block's."""

    def over(table: Matrix, threads: bool = False) -> Array:
        out = np.empty((table.shape[0], *widths))
        list(_results(table, fill, [out], cells, threads))
        return out

    return X.map(over).load() if isinstance(X, Streamed) else over(X, threads=True)


def entrywise(X: Matrix, change: Work, *by_row: Array) -> Matrix:
    """A new table of floats: `change(values, *by_row)` for each entry. A zero must stay zero."""

    def fill(block: Matrix, out: Matrix, *own: Array) -> None:
        counts = np.diff(block.indptr) if is_sparse(block) else None
        spread = (it[:, None] if counts is None else it.repeat(counts) for it in own)
        stored(out)[...] = change(stored(block).astype(np.float64, copy=False), *spread)

    def over(table: Matrix, *own: Array, threads: bool = False) -> Matrix:
        out = with_stored(table, np.empty_like(stored(table), np.float64))
        list(_results(table, fill, [out, *own], 0, threads))
        return out

    if isinstance(X, Streamed):
        return replace(X.map(over, *by_row), dtype=np.dtype(np.float64))
    return over(X, *by_row, threads=True)


def as_floats(X: Matrix) -> Matrix:
    """X in double precision, which is X itself if it has that."""
    return X if X.dtype == np.float64 else entrywise(X, np.asarray)


def two_threads_for(X: Matrix) -> AbstractContextManager[object]:
    """A context for work on X in an analysis, whose one thread suits all but large tables."""
    if prod(X.shape) < FEWEST_CELLS_FOR_TWO_THREADS:
        return nullcontext()
    import_module("scipy.linalg")  # it has a BLAS of its own, which must be loaded to be set
    return threadpool_limits(2, "blas")


def _results(X: Matrix, work: Work, by_row: Any, cells: int, threads: bool) -> Iterator[Any]:
    runs = _runs(X, cells)
    on_rows = partial(_on_rows, work, [X, *by_row])
    if not threads or len(runs) == 1 or X.size < FEWEST_FOR_THREADS:
        yield from map(on_rows, runs)
        return
    # BLAS shares thin products out badly, so each of the threads that it may use takes a block.
    blas = ThreadpoolController().select(user_api="blas")
    allowed = max((library["num_threads"] for library in blas.info()), default=1)
    n_threads = min(allowed, len(runs), MOST_THREADS)
    with blas.limit(limits=allowed // n_threads), ThreadPoolExecutor(n_threads) as pool:
        yield from pool.map(on_rows, runs)


def _runs(X: Matrix, cells: int) -> list[slice]:
    n, p = X.shape
    if is_sparse(X) and not cells:
        return list(row_slices((n, X.nnz // max(n, 1)), max(SPARSE_BLOCK, 8 * p)))
    return list(row_slices(X.shape, cells or max(BLOCK_CELLS, 8 * p)))


def _on_rows(work: Work, tables: list[Matrix], rows: slice) -> Any:
    with np.errstate(invalid="ignore", over="ignore"):  # the callers look for gaps in the result
        return work(*(view(table, rows) for table in tables))


def _add_each(first: tuple[Any, ...], second: tuple[Any, ...]) -> tuple[Any, ...]:
    with np.errstate(invalid="ignore", over="ignore"):
        return tuple(map(add, first, second))
