"""Cuts a stored matrix into blocks of rows, each of which Dask can fetch on its own."""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from operator import itemgetter

import numpy as np

from ...numerics.matrices import without_zeros
from ...numerics.streamed import Block, Runner, Streamed, Task, side_by_side, task
from ..limits import LIMITS
from ..omics.stored_matrix import StoredMatrix

BLOCK_VALUES = 2**22
MOST_TO_FIT_CHUNKS = 8  # times that; a compressed chunk is unpacked by each block that meets it
SLAB_VALUES = 4 * BLOCK_VALUES
MOSTLY = 0.6


def stream(matrix: StoredMatrix, runner: Runner) -> Streamed:
    n, p = matrix.shape
    if matrix.layout == "csc":
        runs = _even_runs(n, max(1, n * BLOCK_VALUES // max(matrix.size, 1)))
        sources = _turned(matrix, runs, runner)
    else:
        runs = _filled_runs(matrix, BLOCK_VALUES) if matrix.layout == "csr" else _dense_runs(matrix)
        sources = [task(partial(matrix.read, run)) for run in runs]
    blocks = tuple(map(Block, sources, (run.stop - run.start for run in runs)))
    table = Streamed(
        blocks, p, matrix.dtype, matrix.layout != "dense", runner, matrix.is_compressed
    )
    # One that is small enough stays as it is, since it will be loaded if it has gaps.
    if matrix.layout == "dense" and matrix.size > LIMITS["values"] and _is_mostly_zeros(matrix):
        return replace(table.map(without_zeros), has_sparse_blocks=True, is_slow=True)
    return table


def _is_mostly_zeros(matrix: StoredMatrix) -> bool:
    first = matrix.read(slice(0, max(1, BLOCK_VALUES // matrix.shape[1])))
    return bool(np.mean(first == 0) > MOSTLY and np.isfinite(first).all())


def _even_runs(n: int, height: int) -> list[slice]:
    return [slice(start, min(start + height, n)) for start in range(0, n, height)]


def _dense_runs(matrix: StoredMatrix) -> list[slice]:
    n, p = matrix.shape
    height, chunk = max(1, BLOCK_VALUES // p), matrix.chunks[0]
    return _even_runs(n, min(-(-height // chunk) * chunk, MOST_TO_FIT_CHUNKS * height))


def _filled_runs(matrix: StoredMatrix, values: int) -> list[slice]:
    """Runs of a CSR matrix's rows, or of a CSC matrix's columns, with about so many values each."""
    starts = matrix.starts()
    cuts = starts.searchsorted(np.arange(values, starts[-1], values))
    return [slice(*ends) for ends in pairwise(np.unique([0, *cuts, len(starts) - 1]).tolist())]


def _turned(matrix: StoredMatrix, runs: list[slice], runner: Runner) -> list[Task]:
    """Each row of a CSC matrix is strewn over the whole file, so it is cut into tiles, once."""
    slabs = [task(partial(matrix.read, columns)) for columns in _filled_runs(matrix, SLAB_VALUES)]
    tiles = runner.keep([task(itemgetter(rows), slab) for slab in slabs for rows in runs])
    return [task(side_by_side, *tiles[place :: len(runs)]) for place in range(len(runs))]
