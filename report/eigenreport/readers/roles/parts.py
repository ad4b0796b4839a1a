"""Which parts of a grid hold the measurements, and the means for known programs to say so."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from ...model.dataset import FeatureWord, Kind
from ...model.vocabulary import names_an_annotation
from ..grids.grid import Grid, Mask
from .columns import may_be_numbers

Samples = dict[int, str]  # the sample's name for each column of measurements
LONGEST = 1000  # characters in a program's heading, as matching takes more than linear time


@dataclass(frozen=True)
class Wide:
    """A row a feature, and for each quantity a column a sample."""

    ids: int | None
    layers: Mapping[str, Samples]  # by quantity, the best first
    unwanted: Mapping[str, Mask] = field(default_factory=dict)  # rows, by the reason

    def has_values(self) -> bool:
        return any(self.layers.values())


@dataclass(frozen=True)
class Long:
    """A row a measurement."""

    samples: tuple[int, ...]  # the columns that together name a sample
    ids: int
    layers: Mapping[str, int]  # the columns of values, the best first
    unwanted: Mapping[str, Mask] = field(default_factory=dict)

    def has_values(self) -> bool:
        return bool(self.layers)


@dataclass(frozen=True)
class Upright:
    """A row a sample, and a column a feature."""

    ids: int
    features: list[int]
    unwanted: Mapping[str, Mask] = field(default_factory=dict)

    def has_values(self) -> bool:
        return bool(self.features)


@dataclass(frozen=True)
class Export:
    """`parts` gives None for a table that the program did not write."""

    program: str
    kind: Kind
    feature_word: FeatureWord
    parts: Callable[[Grid], Wide | Long | Upright | None]


def columns_like(grid: Grid, pattern: str) -> Samples:
    """The columns whose names match, by the pattern's one group. R turns its spaces into dots."""
    name = re.compile(pattern.replace(" ", "[ ._]+"), re.IGNORECASE)
    matches = ((at, name.fullmatch(it)) for at, it in enumerate(grid.header) if len(it) < LONGEST)
    return {column: match[1] for column, match in matches if match and may_be_numbers(grid, column)}


def samples_among(grid: Grid, columns: list[int]) -> Samples:
    """Without the attributes of the genes, which may be numbers too."""
    names = {at: grid.name(at) for at in columns if may_be_numbers(grid, at)}
    return {at: name for at, name in names.items() if not names_an_annotation(name)}


def flagged(grid: Grid, *names: str) -> Mask:
    """The rows that any of these columns marks."""
    columns = [column for name in names if (column := grid.find(name)) in grid.words]
    marked = [
        np.isin(grid.text(at), ("+", "TRUE", "True", "true")) for at in columns if at is not None
    ]
    return np.logical_or.reduce([np.zeros(len(grid), dtype=bool), *marked])


def starting(grid: Grid, column: int, *prefixes: str) -> Mask:
    return np.array([name.startswith(prefixes) for name in grid.text(column)])


def named_columns(grid: Grid, *names: str) -> dict[str, int]:
    """Those of the columns that are there."""
    return {name: column for name in names if (column := grid.find(name)) is not None}
