"""From a column of metadata to the colours and shapes that tell samples apart."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap, to_hex
from natsort import natsorted
from numpy.typing import NDArray

from .style import PALETTE, RULE

# Shapes tell groups apart where colour cannot; a trailing space makes one hollow.
SHAPES = ("o", "^", "s ", "x", "D", "+", "v ", "s", "D ", "v", "^ ", "1")
MOST_GROUPS = len(SHAPES)
BINS = 6  # for a number with more values than there are shapes
RAMP = LinearSegmentedColormap.from_list(
    "ramp", ["#6a51c7", "#2478b8", "#109c78", "#9aab1e", "#f0a020"]
)


@dataclass(frozen=True)
class Group:
    name: str
    colour: str
    shape: str


@dataclass(frozen=True)
class Marking:
    """How samples are told apart: a few groups, and the group of each sample."""

    title: str
    groups: list[Group]
    codes: NDArray[np.intp]

    @classmethod
    def by(cls, column: pd.Series, unknown: str = "not given") -> "Marking":
        """Categories get distinct colours, and numbers a ramp. Rare categories are pooled."""
        is_number = pd.api.types.is_numeric_dtype(column)
        codes, names = _bins(column) if is_number else _categories(column)
        colours = (
            RAMP(np.linspace(0, 1, len(names))) if is_number and len(names) > 2 else PALETTE * 2
        )
        groups = [
            Group(name, to_hex(colour), shape)
            for name, colour, shape in zip(names, colours, SHAPES, strict=False)
        ]
        if (rest := codes < 0).any():
            name = unknown if column[rest].isna().all() else "others"
            codes, groups = np.where(rest, len(groups), codes), [*groups, Group(name, RULE, "o")]
        return cls(str(column.name), groups, codes)


def _categories(column: pd.Series) -> tuple[NDArray[np.intp], list[str]]:
    counts = column.value_counts()
    levels = natsorted(counts.index)
    if len(levels) > MOST_GROUPS:
        levels = natsorted(sorted(levels, key=lambda level: -counts[level])[: len(PALETTE) - 1])
    return pd.Index(levels).get_indexer(column), [str(level) for level in levels]


def _bins(column: pd.Series) -> tuple[NDArray[np.intp], list[str]]:
    if column.nunique() <= MOST_GROUPS:
        codes, levels = pd.factorize(column, sort=True)
        return codes, [_number_name(level) for level in levels]
    codes, bins = pd.factorize(pd.qcut(column, BINS, labels=False, duplicates="drop"), sort=True)
    spans = [column[codes == code].agg(["min", "max"]) for code in range(len(bins))]
    return codes, [f"{low:.4g} to {high:.4g}" if low < high else f"{low:g}" for low, high in spans]


def _number_name(level: float) -> str:
    """A whole number keeps all its digits, which may be what tells dates or lots apart."""
    return f"{level:.0f}" if float(level).is_integer() else f"{level:g}"
