"""Which samples and features are fit for PCA."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import prod
from typing import Any, Literal, NamedTuple
from weakref import ref

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..model.errors import ReportError, listing
from ..model.flags import flag
from ..model.notes import Note, detail, guess
from ..numerics.census import Census, census, first_where
from ..numerics.matrices import Array, Matrix, dense
from ..numerics.moments import column_moments
from ..numerics.passes import as_floats, stores_sparse

Axis = Literal["samples", "features"]

FEWEST: dict[Axis, int] = {"samples": 3, "features": 2}
FEWEST_READS = 10
FEWEST_DETECTIONS = 2
GENE_FILTER = f"at least {FEWEST_READS} reads, from at least {FEWEST_DETECTIONS} samples"
MOST_GAPS = 0.5
MOST_LOW_GAPS = 0.95  # what is absent from most samples may be the very result
MOST_NAMED = 8
MOST_DENSE_CELLS = 50_000_000
MOST_LOADED_CELLS = 250_000_000  # of a table that is dense in its file
FEWEST_SAMPLES_FOR_DUPLICATES = 10  # in fewer, rounded values coincide by chance
REASONS = {  # for the error that too little is left
    "empty": "with no values",
    "mostly_gaps": "with more gaps than values",
    "seldom_seen": "with next to no values",
    "no_reads": "with no reads",
    "constant": "with no variation",
    "rare": f"without {GENE_FILTER}",
}


@dataclass
class WorkingTable:
    """A matrix on its way through the cleaning, and a record of what it has lost."""

    file: str
    word: str  # for one feature
    values: Matrix
    samples: pd.Index
    features: pd.Index
    limits: pd.Series  # of detection, where the source states them
    dropped: dict[Axis, dict[str, list[str]]] = field(
        default_factory=lambda: {"samples": {}, "features": {}}
    )
    notes: list[Note] = field(default_factory=list)
    _counted: tuple[ref[Matrix], Census] | None = None

    @property
    def census(self) -> Census:
        """Of the values as they now are."""
        if self._counted is None or self._counted[0]() is not self.values:
            self._counted = ref(self.values), census(self.values)
        return self._counted[1]

    @property
    def is_dense(self) -> bool:
        """Only a NumPy array can have gaps. Sparse and streamed tables are spared the search."""
        return isinstance(self.values, np.ndarray)

    def drop(self, axis: Axis, unfit: NDArray[np.bool_], reason: str) -> None:
        """Remove the marked samples or features, for one of `REASONS`."""
        if not unfit.any():
            return
        if axis == "samples":
            names, self.samples = self.samples[unfit], self.samples[~unfit]
            self.values = self.values[~unfit]
        else:
            names, self.features = self.features[unfit], self.features[~unfit]
            self.values = self.values[:, ~unfit]
        self.dropped[axis].setdefault(reason, []).extend(names)
        word, note = ("sample", guess) if axis == "samples" else (self.word, detail)
        note = guess if reason in ("mostly_gaps", "seldom_seen") else note
        named = list(names) if len(names) <= MOST_NAMED else []
        self.notes.append(
            note("preparation.dropped", count=len(names), word=word, reason=reason, names=named)
        )
        self.require_enough()

    def require_enough(self) -> None:
        """Stop if too little is left for a PCA."""
        for (axis, fewest), size in zip(FEWEST.items(), self.values.shape, strict=True):
            if size < fewest:
                losses = [f"{len(lost):,} {REASONS[r]}" for r, lost in self.dropped[axis].items()]
                after = f" after dropping {listing(losses)}" if losses else ""
                options = listing(map(flag, ("measure", "samples", "transform")))
                raise ReportError(
                    f"{self.file}: PCA needs at least {fewest} {axis}, but the table has "
                    f"{size}{after}.\nAdd {axis}, or see {options}."
                )

    def make_dense(self) -> None:
        most = MOST_DENSE_CELLS if stores_sparse(self.values) else MOST_LOADED_CELLS
        if not self.is_dense and prod(self.values.shape) > most:
            raise ReportError(
                f"{self.file}: the matrix is too large to be held whole, as its gaps or its "
                f"transform need.\nReplace gaps by zeros, and use {flag('transform', 'log')}."
            )
        self.values = dense(as_floats(self.values))

    def first(self, test: Callable[[Array], Any]) -> str:
        """Name the first cell that passes the test, for a message."""
        row, column = first_where(self.values, test)
        return f"sample '{self.samples[row]}', feature '{self.features[column]}'"


def drop_empty(table: WorkingTable) -> None:
    table.drop("features", np.isnan(table.values).all(axis=0), "empty")
    table.drop("samples", np.isnan(table.values).all(axis=1), "empty")


def drop_gappy(table: WorkingTable, lenient: bool) -> None:
    """Drop what is more than half gaps; if `lenient`, only what is nearly all gaps.

    Features go first, so that a sample is judged only on those that are usually measured.
    """
    if not table.is_dense or not (gaps := np.isnan(table.values)).any():
        return
    most, reason = (MOST_LOW_GAPS, "seldom_seen") if lenient else (MOST_GAPS, "mostly_gaps")
    too_few = np.sum(~gaps, axis=0) < FEWEST_DETECTIONS
    table.drop("features", too_few | (gaps.mean(axis=0) > most), reason)
    table.drop("samples", np.isnan(table.values).mean(axis=1) > most, reason)


class Reads(NamedTuple):
    """`depth` and `n_genes` are by sample, and count the rare genes too; `n_samples` is by gene."""

    depth: Array
    n_genes: Array
    n_samples: Array


def drop_unread(table: WorkingTable) -> Reads:
    """Drop samples with no reads, and genes whose few reads are all sampling noise."""
    found = table.census
    table.drop("samples", (empty := found.row_totals == 0), "no_reads")
    rare = (found.column_totals < FEWEST_READS) | (found.column_detections < FEWEST_DETECTIONS)
    table.drop("features", rare, "rare")
    n_genes = found.row_detections[~empty].astype(int)
    return Reads(found.row_totals[~empty], n_genes, found.column_detections[~rare])


def drop_constant(table: WorkingTable) -> None:
    """Drop features that take one value only, or that differ by rounding alone."""
    values = table.values
    if not table.is_dense:
        level, variance = column_moments(values)
        spread = np.sqrt(variance)
    else:
        level = np.fmax.reduce(values)
        spread = level - np.fmin.reduce(values)
    table.drop("features", ~(spread > 4 * np.spacing(np.abs(level))), "constant")


def flag_duplicates(table: WorkingTable) -> list[list[str]]:
    """Pairs of an earlier feature and a later one with the same values and the same gaps."""
    if not table.is_dense or len(table.samples) < FEWEST_SAMPLES_FOR_DUPLICATES:
        return []
    totals = pd.Series(np.nansum(table.values, axis=0))
    alike = totals.duplicated(keep=False).to_numpy()
    values = table.values[:, alike]
    columns = np.where(np.isnan(values), np.nan, values + 0.0).T  # one NaN, one zero
    first_with: dict[bytes, str] = {}
    firsts = (
        [first_with.setdefault(column.tobytes(), name), name]
        for name, column in zip(table.features[alike], columns, strict=True)
    )
    if pairs := [pair for pair in firsts if pair[0] != pair[1]]:
        names = [" = ".join(pair) for pair in pairs[:MOST_NAMED]]
        table.notes.append(detail("preparation.twins", count=len(pairs), names=names))
    return pairs
