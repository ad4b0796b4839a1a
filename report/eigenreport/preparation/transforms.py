"""Each field's way from raw values to a scale on which distances mean something."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..model.errors import ReportError
from ..model.flags import flag
from ..model.notes import detail, guess
from ..numerics.matrices import Array
from ..numerics.normalisation import (
    SHALLOW_QUANTILE,
    USUALLY,
    knee,
    loading,
    log_ratios,
    size_factors,
    stabilise,
)
from ..numerics.passes import as_floats, entrywise, stores_sparse, summed
from ..options import Transform
from .cleaning import MOST_DENSE_CELLS, Reads, WorkingTable, drop_unread
from .kinds import LARGEST_LOG

PSEUDOCOUNT_READS = 3
LEAST_COMMON_DEPTH = 100  # far below this, the log no longer reins in the most abundant genes
LEAST_COMMON_GENES = 0.1  # of all genes; with fewer in most samples, a median of ratios is noise
FEWEST_TO_EVEN_OUT = 50  # among fewer features, too many may truly change together


@dataclass(frozen=True, eq=False)
class Transformed:
    """What was done to a table. Each array has one entry a sample.

    Attributes:
        method: the transform that was used, which for sparse counts is not the one asked for.
        depth: the library sizes, if the values were reads.
        size: what each sample was divided by to even out depth or loading, with 1 as typical.
        counting_noise: the squared distance by which the chance of counting alone moves a sample.
        detected: how many genes have any read.
    """

    method: Transform
    formula: str | None = None
    depth: Array | None = None
    size: Array | None = None
    counting_noise: Array | None = None
    detected: Array | None = None

    def of(self, rows: slice | NDArray[Any]) -> Self:
        """The same for some of the samples."""
        arrays = {key: value for key, value in vars(self).items() if isinstance(value, np.ndarray)}
        return replace(self, **{key: array[rows] for key, array in arrays.items()})  # type: ignore[arg-type]


def transform(table: WorkingTable, method: Transform) -> Transformed:
    """Replace the table's values."""
    if method not in ("none", "ct", "intensities"):
        _refuse_negatives(table, method)
    if method in ("ct", "log-ratio"):
        table.make_dense()
    done = TRANSFORMS[method](table)
    table.values = as_floats(table.values)
    return done


def take_logs(table: WorkingTable) -> Transformed:
    has_zeros = stores_sparse(table.values) or summed(table.values, _count_zeros)[0] > 0
    table.values = entrywise(table.values, _log2_of_one_plus if has_zeros else np.log2)
    formula = "log2(x + 1)" if has_zeros else "log2(x)"
    table.notes.append(guess("preparation.logged", formula=formula))
    return Transformed("log", formula)


def log_intensities(table: WorkingTable) -> Transformed:
    take_logs(table)
    if (offsets := _even_out(table)) is None:
        return Transformed("log", "log2(x)")
    return Transformed("intensities", "log2(x / loading)", size=2**offsets)


def even_out_cycles(table: WorkingTable) -> Transformed:
    """A cycle is a doubling, so Ct values are logs already."""
    if np.nanmax(np.abs(table.values)) > LARGEST_LOG:
        raise ReportError(
            f"{table.file}: values above {LARGEST_LOG} are no Ct values. See {flag('transform')}."
        )
    table.notes.append(detail("preparation.cycles"))
    offsets = _even_out(table)
    return Transformed("ct", size=None if offsets is None else 2**-offsets)


def stabilise_counts(table: WorkingTable) -> Transformed:
    """Size factors, then a variance-stabilising transform; in a sparse table, library sizes."""
    reads = drop_unread(table)
    in_most = reads.n_samples >= USUALLY * len(reads.depth)
    is_bulk = in_most.mean() >= LEAST_COMMON_GENES and in_most.sum() >= FEWEST_TO_EVEN_OUT
    if not is_bulk or np.prod(table.values.shape) > MOST_DENSE_CELLS:
        return _scale_down_and_log(table, reads)
    table.make_dense()
    size = size_factors(table.values)
    normalised = table.values = table.values / size[:, None]
    bend = float(f"{knee(normalised):.2g}")  # round, for the methods paragraph
    formula = f"2 asinh √(count / size factor / {bend:,g}) / ln 2"
    table.notes.append(guess("preparation.stabilised"))
    noise = np.sum(1 / (np.nanmean(normalised, axis=0) + bend)) / np.log(2) ** 2
    table.values = stabilise(normalised, bend)
    return Transformed("counts", formula, reads.depth, size, noise / size, reads.n_genes)


def scale_by_library(table: WorkingTable) -> Transformed:
    return _scale_down_and_log(table, drop_unread(table))


def take_log_ratios(table: WorkingTable) -> Transformed:
    are_reads = not np.nan_to_num(table.values % 1).any() and np.nanmax(table.values) > 100
    depth = drop_unread(table).depth if are_reads else None
    table.drop("features", np.nansum(table.values, axis=0) == 0, "constant")
    table.drop("samples", (empty := np.nansum(table.values, axis=1) == 0), "no_reads")
    table.values, added = log_ratios(table.values)
    formula = f"log2(share{f' + {added:g}' if added else ''}), less the sample's mean of that"
    table.notes.append(guess("preparation.log_ratios"))
    return Transformed("log-ratio", formula, None if depth is None else depth[~empty])


TRANSFORMS: dict[Transform, Callable[[WorkingTable], Transformed]] = {
    "none": lambda table: Transformed("none"),
    "log": take_logs,
    "intensities": log_intensities,
    "ct": even_out_cycles,
    "counts": stabilise_counts,
    "library-size": scale_by_library,
    "log-ratio": take_log_ratios,
}


def _even_out(table: WorkingTable) -> Array | None:
    if len(table.features) < FEWEST_TO_EVEN_OUT:
        return None
    offsets = loading(table.values)
    table.values = table.values - offsets[:, None]
    table.notes.append(guess("preparation.evened_out", fold=2 ** np.ptp(offsets)))
    return offsets


def _scale_down_and_log(table: WorkingTable, reads: Reads) -> Transformed:
    """Even out the library sizes and take logs.

    Scaling counts *up*, as counts per million do, puts a wide step between no read and one. Shallow
    libraries have more zeros, so depth then returns as the first component. Here the libraries are
    scaled *down*, until the 1 added before the log is worth a few reads even in a shallow one.
    """
    shallow = np.quantile(reads.depth, SHALLOW_QUANTILE, method="lower")
    common = max(shallow / PSEUDOCOUNT_READS, min(shallow, LEAST_COMMON_DEPTH))
    common = float(f"{common:.2g}")
    table.values = entrywise(table.values, _log2_of_scaled, common / reads.depth)
    formula = f"log2(1 + {common:,.15g} × count / library size)"
    table.notes.append(guess("preparation.by_library_size", formula=formula))
    return Transformed("library-size", formula, reads.depth, detected=reads.n_genes)


def _log2_of_scaled(values: Array, factors: Array) -> Array:
    return _log2_of_one_plus(values * factors)


def _log2_of_one_plus(values: Array) -> Array:
    return np.log1p(values) / np.log(2)


def _count_zeros(block: Array) -> tuple[int]:
    return (int(np.count_nonzero(block == 0)),)


def _refuse_negatives(table: WorkingTable, method: Transform) -> None:
    if table.census.n_negative:
        raise ReportError(
            f"{table.file}: {table.first(lambda values: values < 0)} is negative, which the "
            f"'{method}' transform cannot take.\n"
            f"If the values are logged or centred already, use {flag('transform', 'none')}."
        )
