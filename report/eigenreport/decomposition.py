"""The steps that every chapter on a table begins with: read, prepare, PCA, count the signal."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import plots
from .model.dataset import Dataset
from .model.errors import ReportError
from .model.flags import flag
from .model.result import Context, Result
from .numerics.matrices import dense
from .numerics.passes import stores_sparse, two_threads_for
from .numerics.pca import PCA, component_names, quick_pca
from .numerics.signal import Signal, parallel_analysis
from .numerics.streamed import Streamed
from .options import TableOptions
from .preparation import Design, Prepared, describe_design, prepare
from .preparation.cleaning import MOST_DENSE_CELLS
from .readers import read_table

ALL_COMPONENTS_UP_TO = 400  # in a larger table only the leading ones are worth the time
LEADING_COMPONENTS = 30
USUALLY_SHOWN = 5
MOST_CELLS_PUBLISHED = 50_000_000


@dataclass(frozen=True)
class Decomposition:
    """A table's principal components, and all that led to them.

    squared_lengths: each sample's, in the table as the fit saw it.
    kept: how many components to go on with: as asked, or those above noise and at least two.
    shown: how many are published. Unless asked, that is not all: all would give the data away.
    """

    read: Dataset
    data: Prepared
    design: Design
    fit: PCA
    squared_lengths: NDArray[np.float64]
    signal: Signal
    kept: int
    shown: int

    @property
    def scores(self) -> NDArray[np.float64]:
        """Samples × the components that are shown."""
        return self.fit.scores[:, : self.shown]

    @property
    def word(self) -> str:
        """What one feature is called."""
        word, is_genes = self.read.feature_word, self.read.kind in ("counts", "expression")
        return "gene" if is_genes and word == "feature" else word

    def by_feature(self, values: NDArray[np.float64]) -> pd.DataFrame:
        """Label an array of features × components."""
        features = self.data.features.rename("feature")
        return pd.DataFrame(values[:, : self.shown], features, component_names(self.shown))

    def markings(self, first: str | None) -> list[plots.Marking]:
        """The factor `first`, then those that a component follows. No others are published."""
        follows = self.design.evidence(self.scores).follows.any(axis=1)
        names = dict.fromkeys([first, *follows.index[follows]])
        return [plots.Marking.by(self.design.factors[name]) for name in names if name]


def decompose(
    context: Context,
    options: TableOptions,
    labels: Iterable[str] = (),
    refine: Callable[[Prepared], Prepared] | None = None,
    supplementary: Collection[str] = (),
) -> Decomposition:
    """Read, prepare and decompose a table.

    Args:
        context: takes the notes.
        options: the table, and how to read and prepare it.
        labels: columns that describe the samples, even if they hold numbers.
        refine: a last step of the preparation.
        supplementary: variables and samples that are to have no part in the PCA.

    >>> from pathlib import Path
    >>> _ = Path("table.csv").write_text("id,x,y\\na,1,2\\nb,2,5\\nc,4,4\\nd,7,9")
    >>> decompose(Context(Path()), TableOptions(data=Path("table.csv"))).scores.shape
    (4, 2)
    """
    read = read_table(options, [*labels, *filter(None, [options.batch])])
    if options.scheduler and not isinstance(read.values, Streamed):
        raise ReportError(
            f"{options.data.name}: a cluster reads only an unzipped .h5ad or .zarr of AnnData 0.7 "
            f"or later. Leave out {flag('scheduler')}."
        )
    asked = options.components
    with two_threads_for(read.values):
        data = prepare(read, options, supplementary)
        data = refine(data) if refine else data
        if is_streamed := isinstance(data.values, Streamed):
            data = data.held_as(data.values.kept())
        fit = quick_pca(data.values, _components_to_find(data, asked), scale=data.scaled)
        _check_components(fit, options)
        lengths = fit.centred(data.values).squared_lengths()
    if is_streamed and math.prod(data.values.shape) <= MOST_DENSE_CELLS:
        data = data.held_as(data.values.load())  # for the sections that only a small table gets
    design = describe_design(data, options)
    context.note(*data.notes, *design.notes)

    signal = parallel_analysis(data.values, fit, squared_lengths=lengths)
    kept = asked or max(signal.count, 2)
    shown = asked or max(kept, min(USUALLY_SHOWN, fit.n_components - 1))
    return Decomposition(read, data, design, fit, lengths, signal, kept, shown)


def _components_to_find(data: Prepared, asked: int | None) -> int:
    most = min(data.values.shape)
    if most > ALL_COMPONENTS_UP_TO or stores_sparse(data.values):
        return min(most, max(LEADING_COMPONENTS, asked or 0))
    return most


def _check_components(fit: PCA, options: TableOptions) -> None:
    asked = options.components
    if fit.n_components < 2:
        raise ReportError(f"{options.data.name}: the samples lie on one straight line, exactly.")
    if asked is not None and not 2 <= asked <= fit.n_components:
        raise ReportError(
            f"{options.data.name}: {flag('components')} must be from 2 to {fit.n_components}, "
            f"not {asked}."
        )


def basics(parts: Decomposition, options: TableOptions) -> Result:
    """What each such chapter reports: the counts, the spectrum, the scores and the loadings."""
    fit, data = parts.fit, parts.data
    shares, samples = fit.explained_variance_ratio, data.samples.rename("sample")
    values = data.summary | {
        "explained_variance": fit.explained_variance,
        "explained_variance_ratio": shares,
        "components_for_90": fit.components_for(0.9),
        "n_signal": parts.signal.count,
        "signal_is_capped": parts.signal.count == fit.n_components,
        "n_shuffles": parts.signal.shuffles,
        "n_kept": parts.kept,
        "n_shown": parts.shown,
        "feature_word": parts.word,
    }
    variance = {
        "Variance": fit.explained_variance,
        "Share": shares,
        "Running total": shares.cumsum(),
        "Noise level": parts.signal.threshold,
    }
    tables = {
        "variance": pd.DataFrame(
            variance, pd.Index(component_names(len(shares)), name="Component")
        ),
        "scores": pd.DataFrame(parts.scores, samples, component_names(parts.shown)),
        "loadings": parts.by_feature(fit.components.T),
    }
    if not data.features.equals(data.feature_ids):
        tables["loadings"]["id"] = data.feature_ids
    if options.include_data:
        if len(samples) * len(data.features) > MOST_CELLS_PUBLISHED:
            option = flag("include_data")
            raise ReportError(f"{options.data.name}: too large to publish. Leave out {option}.")
        tables["measurements"] = pd.DataFrame(dense(data.values), samples, data.features)
    most = int(np.clip(2 * parts.signal.count, 10, 30))
    return Result(values, tables, {"spectrum": plots.scree(fit, most, parts.signal.threshold)})
