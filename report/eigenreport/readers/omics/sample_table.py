"""One sample's file: a list of features, each with a value or a few."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...model.errors import ReportError
from ..grids.grid import Grid
from ..roles.columns import numeric_columns
from ..roles.parts import named_columns
from ..source import Source
from ..text.delimited import parse
from ..text.lines import read_lines
from .tallies import are_tallies

READS = ("NumReads", "est_counts", "expected_count", "unstranded")
STRANDS = ("unstranded", "forward", "reverse")


@dataclass(frozen=True)
class SampleTable:
    values: pd.DataFrame  # the quantities by their names, with the features as the index
    columns: list[int]  # where those stand in the file
    header: list[str]  # the lines above the first feature
    tabs: int  # below them

    @cached_property
    def starts(self) -> list[str]:
        return [f"{id}\t" for id in self.values.index]


def read_sample(source: Source, last: SampleTable | None) -> tuple[pd.DataFrame, SampleTable]:
    """The file's quantities, and the table whose layout it has: `last`, or else its own."""
    lines = read_lines(source.path, source.options.encoding, [])
    is_plain = not source.options.na and source.options.decimal != "comma"
    if last and is_plain and (values := _read_alike(lines, last)) is not None:
        return values, last
    grid = parse(lines, source, [])
    columns, start = _quantities(grid), int(grid.row_numbers[0]) - 1
    ids = pd.Index(grid.text(grid.columns[0]), dtype=object)
    if not ids.is_unique:
        raise ReportError(
            f"{grid.file} lists '{ids[ids.duplicated()][0]}' twice. Keep one row of it."
        )
    numeric = numeric_columns(grid, list(columns.values()), list(map(grid.name, columns.values())))
    if last and ids.equals(last.values.index):
        ids = last.values.index  # one copy serves all files
    values = pd.DataFrame(grid.numbers[:, numeric], ids, list(columns))
    return values, SampleTable(values, numeric, lines[:start], "".join(lines[start:]).count("\t"))


def _read_alike(lines: list[str], model: SampleTable) -> pd.DataFrame | None:
    """Where a file differs from another only in plain numbers, nothing needs to be guessed anew."""
    header, rows = lines[: len(model.header)], list(filter(None, lines[len(model.header) :]))
    if header != model.header or len(rows) != len(model.values):
        return None
    if "".join(rows).count("\t") != model.tabs or not all(map(str.startswith, rows, model.starts)):
        return None
    try:
        numbers = np.loadtxt(rows, delimiter="\t", comments=None, usecols=model.columns, ndmin=2)
    except ValueError:
        return None
    is_plain = np.isfinite(numbers).all()
    return pd.DataFrame(numbers, model.values.index, model.values.columns) if is_plain else None


def _quantities(grid: Grid) -> dict[str, int]:
    first, *others = grid.columns
    if named := named_columns(grid, *READS, "TPM", "FPKM"):
        return named
    if len(others) == 3 and "N_noFeature" in grid.text(first):
        return dict(zip(STRANDS, others, strict=True))
    is_featurecounts = len(others) == 6 and grid.find("Geneid") == first
    if len(others) == 1 or is_featurecounts or _has_attributes(grid):
        return {"value": others[-1]}
    raise ReportError(f"{grid.file} has more than a column of ids and a column of values.")


def _has_attributes(grid: Grid) -> bool:
    """HTSeq can put gene names and the like before the counts. Its tallies leave them empty."""
    ids, *others = grid.texts(grid.columns)
    tallies = are_tallies(ids)
    return bool(others and tallies.any()) and not any(any(it[tallies]) for it in others[:-1])
