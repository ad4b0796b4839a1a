"""A table that lies outside memory. Dask fetches its blocks of rows anew for each pass over it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import itemgetter
from typing import Any, TypeAlias

import numpy as np

from .matrices import Array, Matrix, checked, dense, is_sparse, joined, require_table, view

Task: TypeAlias = Any  # a dask.delayed call, or the future of one


def task(call: Callable[..., Any], *inputs: Task) -> Task:
    """The call, to be made later on what those tasks give."""
    from dask import delayed

    return delayed(call, name=getattr(call, "__name__", "block"), pure=False)(*inputs)


class Runner:
    """Has Dask do the tasks in whatever way the caller has set it up to."""

    def compute(self, tasks: Sequence[Task], stages: Sequence[Task]) -> list[Any]:
        """What the tasks give. The `stages` on the way to them show how far the work has got."""
        from dask import compute

        return list(compute(*tasks))

    def keep(self, tasks: Sequence[Task]) -> list[Task]:
        """Tasks that give the same at less cost, if there is a place to store their results."""
        return list(tasks)


@dataclass(frozen=True)
class Block:
    """A run of rows: where it comes from, and what is then done to it."""

    source: Task
    height: int
    steps: tuple[Callable[[Any], Any], ...] = ()

    def then(self, step: Callable[[Any], Any]) -> Block:
        return replace(self, steps=(*self.steps, step))

    def as_task(self) -> Task:
        return task(partial(_take_steps, self.steps), self.source)


@dataclass(frozen=True, eq=False)
class Streamed:
    """Samples × features. To index or map it costs nothing yet; to get numbers from it, a pass.

    Attributes:
        has_sparse_blocks: they are CSR arrays, and not NumPy's.
        is_slow: a block takes much longer to make than a stored copy of it would take to read.
        known: what passes have found. An array here has one column for each of the table's.
    """

    blocks: tuple[Block, ...]
    width: int
    dtype: np.dtype[Any]
    has_sparse_blocks: bool
    runner: Runner
    is_slow: bool = False
    known: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of_dask_array(cls, array: Any) -> Streamed:
        require_table(array.shape)
        if np.isnan(array.shape).any():
            array = array.copy().compute_chunk_sizes()
        rows = zip(array.to_delayed(), array.chunks[0], strict=True)
        blocks = [Block(task(side_by_side, *row), height) for row, height in rows if height]
        has_sparse_blocks = bool(blocks) and is_sparse(blocks[0].source.compute())
        return cls(tuple(blocks), array.shape[1], array.dtype, has_sparse_blocks, Runner())

    @property
    def shape(self) -> tuple[int, int]:
        return sum(block.height for block in self.blocks), self.width

    def __getitem__(self, key: Any) -> Streamed:
        """`table[rows]`, with the rows in their own order, or `table[:, columns]`."""
        if isinstance(key, tuple):
            rows, columns = key
            is_whole = isinstance(rows, slice) and rows == slice(None)
            return (self if is_whole else self[rows])._with_columns(np.arange(self.width)[columns])
        rows = np.arange(self.shape[0])[key]
        if (np.diff(rows) < 0).any():
            raise IndexError("the rows of a streamed table keep their order; see `rows_of`")
        blocks = []
        for block, run in zip(self.blocks, self._runs(), strict=True):
            own = rows[slice(*rows.searchsorted([run.start, run.stop]))] - run.start
            if np.array_equal(own, np.arange(block.height)):
                blocks.append(block)
            elif len(own):
                blocks.append(replace(block, height=len(own)).then(itemgetter(own)))
        return replace(self, blocks=tuple(blocks), known={})

    def _with_columns(self, columns: Any) -> Streamed:
        known = {key: it[:, columns] for key, it in self.known.items() if type(it) is np.ndarray}
        narrowed = self.map(itemgetter((slice(None), columns)))
        return replace(narrowed, width=len(columns), is_slow=True, known=known)

    def map(self, work: Callable[..., Any], *by_row: Matrix) -> Streamed:
        """What `work` makes of each block, together with those rows of each of `by_row`."""
        blocks = (
            block.then(partial(_call, work, [view(values, run) for values in by_row]))
            for block, run in zip(self.blocks, self._runs(), strict=True)
        )
        return replace(self, blocks=tuple(blocks), known={})

    def reduce(self, combine: Callable[[Any, Any], Any]) -> Any:
        """Combine the blocks in pairs, and those again: the same sum wherever it is made."""
        stages = level = self._tasks()
        while len(level) > 1:
            pairs = zip(level[::2], level[1::2], strict=False)
            level = [task(combine, *pair) for pair in pairs] + level[len(level) // 2 * 2 :]
        return self.runner.compute(level, stages)[0]

    def load(self) -> Matrix:
        """The whole of it, in memory."""
        if 0 in self.shape:
            return np.empty(self.shape)
        tasks = self._tasks()
        return joined(self.runner.compute(tasks, tasks))

    def kept(self) -> Streamed:
        """The same table, stored as it now is if that makes further passes quicker."""
        if not self.is_slow:
            return self
        sources = self.runner.keep(self._tasks())
        blocks = map(Block, sources, (block.height for block in self.blocks))
        return replace(self, blocks=tuple(blocks), is_slow=False)

    def toarray(self) -> Array:
        return dense(self.load())

    def sum(self, axis: int) -> Array:
        sums = self.map(lambda block: block.sum(axis=axis, dtype=np.float64))
        return sums.load() if axis else sums.reduce(np.add)

    def _tasks(self) -> list[Task]:
        return [block.as_task() for block in self.blocks]

    def _runs(self) -> list[slice]:
        ends = np.cumsum([0, *(block.height for block in self.blocks)]).tolist()
        return list(map(slice, ends, ends[1:]))


def side_by_side(*tiles: Any) -> Matrix:
    """One block, from tiles of its columns."""
    return joined([checked(tile) for tile in tiles if tile.shape[1]], axis=1)


def _take_steps(steps: Sequence[Callable[[Any], Any]], block: Any) -> Any:
    for step in steps:
        block = step(block)
    return block


def _call(work: Callable[..., Any], by_row: list[Matrix], block: Matrix) -> Any:
    return work(block, *by_row)
