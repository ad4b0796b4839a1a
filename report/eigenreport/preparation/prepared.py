"""The steps from a Dataset to the matrix that PCA sees: clean, transform, fill, choose a scale."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..model.dataset import Dataset
from ..model.errors import ReportError, suggestion
from ..model.flags import flag
from ..model.notes import Note, guess
from ..numerics.matrices import Matrix, dense
from ..numerics.moments import most_variable
from ..options import TableOptions
from .cleaning import FEWEST, GENE_FILTER, drop_constant, drop_gappy, flag_duplicates
from .gaps import fill_gaps, judge_gaps, low_cells
from .kinds import default_transform
from .opening import open_table, set_variables_aside, shown_features
from .scaling import REASONS, choose_scaling
from .transforms import Transformed, transform

FAMILIES = {"library-size": "counts", "intensities": "log", "log-ratio": "log", "ct": "none"}


@dataclass(frozen=True, eq=False)
class Prepared:
    """A table that is ready for `pca(prepared.values, scale=prepared.scaled)`.

    Attributes:
        values: samples × features, dense, CSR or streamed; cleaned, transformed and filled, but
            not scaled.
        unfilled: the same before filling, with NaN in the gaps.
        features: their names as they are shown; `feature_ids` has those of the source.
        metadata: what is known about each kept sample.
        transform: "counts", "log" or "none"; `transformed` has the details.
        depth: each sample's library size, if the values were counts.
        gaps: how many of each sample's values were filled.
        supplementary_variables: samples × the columns that were set aside, as they were read.
        supplementary_samples: the samples that were set aside × features, prepared like the rest.
        summary: the choices and counts, ready for JSON. Its "dropped_samples" and
            "dropped_features" map a key of `cleaning.REASONS` to the names dropped for it.
        notes: the reader's notes, then one for each choice made here.
    """

    values: Matrix
    unfilled: Matrix
    samples: pd.Index
    features: pd.Index
    feature_ids: pd.Index
    metadata: pd.DataFrame
    are_genes: bool
    scaled: bool
    transform: str
    transformed: Transformed
    depth: pd.Series | None
    gaps: pd.Series
    supplementary_variables: pd.DataFrame
    supplementary_samples: pd.DataFrame
    summary: dict[str, Any]
    notes: tuple[Note, ...]

    def with_features(self, columns: ArrayLike) -> Self:
        """The same with only the features at these positions."""
        columns = np.asarray(columns)
        values, features = self.values[:, columns], self.features[columns]
        return replace(
            self,
            values=values,
            unfilled=values if self.unfilled is self.values else self.unfilled[:, columns],
            features=features,
            feature_ids=self.feature_ids[columns],
            supplementary_samples=self.supplementary_samples.iloc[:, columns],
            summary=self.summary | {"n_features": len(features)},
        )

    def most_variable(self, count: int) -> Self:
        """The same with so many features at most; 0 keeps all, as does scaling.

        Among thousands of genes most are only noise, and it adds up in every distance.
        """
        if count < 0 or count == 1:
            raise ReportError(f"{flag('variable')} must be at least 2, or 0 for all the features.")
        if self.scaled or not 0 < count < len(self.features):
            return self
        note = guess("preparation.variable", kept=count, total=len(self.features))
        chosen = self.with_features(most_variable(self.values, count))
        return replace(chosen, notes=(*self.notes, note))

    def held_as(self, values: Matrix) -> Self:
        """The same, with its streamed values in another place. Those have no gaps."""
        return replace(self, values=values, unfilled=values)


def prepare(
    dataset: Dataset, options: TableOptions, supplementary: Collection[str] = ()
) -> Prepared:
    """Make a dataset ready for PCA, leaving it unchanged. Raise ReportError if it cannot be.

    `supplementary` names variables and samples that are to have no part in the PCA.
    """
    table = open_table(dataset, options)
    variables, computed = set_variables_aside(table, dataset, options, supplementary)
    method = options.transform or default_transform(dataset.kind, table.values)
    if options.transform is None and method == "counts":
        method = options.usual_for_counts
    kind_of_gaps = judge_gaps(table, dataset, options, method)
    drop_gappy(table, lenient=kind_of_gaps != "random")
    transformed = transform(table, method)
    drop_constant(table)
    duplicates = [] if transformed.depth is not None else flag_duplicates(table)

    metadata = dataset.metadata.reindex(table.samples)
    low = low_cells(table, dataset, kind_of_gaps)
    values = fill_gaps(table, low, transformed, options.impute, _fill_groups(metadata, options))
    shared_unit = method != "none" or dataset.kind in ("expression", "intensities")
    scaled, scaling = choose_scaling(values, options.scale, shared_unit)

    active = ~table.samples.isin(supplementary)
    if active.sum() < FEWEST["samples"]:
        raise ReportError(f"{table.file}: {flag('supplementary')} leaves too few samples.")
    rows = slice(None) if active.all() else active
    samples, unfilled = table.samples[rows], table.values if active.all() else table.values[rows]
    gaps = pd.Series(np.isnan(unfilled).sum(axis=1) if table.is_dense else 0, samples)
    family = FAMILIES.get(transformed.method, transformed.method)
    n_rare = len(table.dropped["features"].get("rare", ()))
    has_depth = transformed.depth is not None
    summary = {
        "n_samples_read": len(dataset.samples),
        "n_features_read": len(dataset.features),
        "n_samples": len(samples),
        "n_features": len(table.features),
        "n_filled": int(gaps.sum()),
        "n_filled_low": 0 if low is None else int(low[rows].sum()),
        "impute": options.impute,
        "transform": family,
        "transform_method": transformed.method,
        "transform_formula": transformed.formula,
        "scaled": scaled,
        "scale_reason": REASONS[scaling.kind],
        "dropped_samples": table.dropped["samples"],
        "dropped_features": table.dropped["features"],
        "gene_filter": {"rule": GENE_FILTER, "n_dropped": n_rare} if has_depth else None,
        "duplicated_features": duplicates,
        "computed_columns": computed,
    }
    beside = values[np.flatnonzero(~active)]
    return Prepared(
        values=values if active.all() else values[rows],
        unfilled=unfilled,
        samples=samples,
        features=table.features,
        feature_ids=dataset.features[shown_features(dataset).get_indexer(table.features)],
        metadata=metadata[rows],
        are_genes=dataset.feature_word == "gene" or dataset.kind in ("counts", "expression"),
        scaled=scaled,
        transform=family,
        transformed=transformed.of(rows),
        depth=pd.Series(transformed.depth, table.samples)[rows] if has_depth else None,
        gaps=gaps,
        supplementary_variables=variables.reindex(samples),
        supplementary_samples=pd.DataFrame(dense(beside), table.samples[~active], table.features),
        summary=summary,
        notes=(*dataset.notes, *table.notes, scaling),
    )


def metadata_column(metadata: pd.DataFrame, name: str, option: str, file: str) -> pd.Series:
    """The column that an option names; `option` is as `flag` gives it."""
    if name not in metadata:
        raise ReportError(
            f"{file}: {option} names '{name}', which is not a metadata column. "
            + suggestion(name, metadata.columns)
        )
    return metadata[name]


def _fill_groups(metadata: pd.DataFrame, options: TableOptions) -> pd.Series | None:
    if options.impute != "group-mean":
        return None
    if options.group is None:
        raise ReportError(
            f"{options.data.name}: {flag('impute', 'group-mean')} needs the groups. "
            f"Add {flag('group', 'COLUMN')}."
        )
    return metadata_column(metadata, options.group, flag("group"), options.data.name)
