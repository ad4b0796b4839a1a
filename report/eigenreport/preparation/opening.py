"""What of a Dataset takes part: not the samples left out, nor the variables set aside."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ..model.dataset import Dataset
from ..model.errors import ReportError, suggestion
from ..model.flags import flag
from ..model.notes import guess
from ..numerics.matrices import dense
from ..numerics.passes import as_floats, as_matrix
from ..options import TableOptions
from .cleaning import WorkingTable, drop_empty
from .computed import computed_columns


def shown_features(dataset: Dataset) -> pd.Index:
    labels = dataset.feature_labels
    return dataset.features.map(lambda id: labels.get(id, id)) if labels else dataset.features


def open_table(dataset: Dataset, options: TableOptions) -> WorkingTable:
    file, features = options.data.name, shown_features(dataset)
    limits = pd.Series(dataset.detection_limits, dtype=float).rename(dict(dataset.feature_labels))
    table = WorkingTable(
        file, dataset.feature_word, dataset.values, dataset.samples, features, limits
    )
    table.require_enough()
    table.values = as_floats(table.values) if table.is_dense else as_matrix(table.values)
    if options.drop:
        _require_known(options.drop, dataset.samples, flag("drop"), file)
        kept = ~table.samples.isin(options.drop)
        table.values, table.samples = table.values[kept], table.samples[kept]
        table.notes.append(guess("preparation.left_out", options.drop, count=np.sum(~kept)))
        table.require_enough()
    if table.census.n_infinite:
        place = table.first(np.isinf)
        raise ReportError(f"{file}: {place} is infinite. Correct it or leave it empty.")
    if table.census.n_gaps:
        table.make_dense()
        drop_empty(table)
    return table


def set_variables_aside(
    table: WorkingTable, dataset: Dataset, options: TableOptions, asked: Collection[str]
) -> tuple[pd.DataFrame, dict[str, list[str]]]:
    """Take out those asked for and those computed from others. Name the sources of the latter."""
    if asked:
        known = [*table.features, *table.samples, *dataset.metadata]
        _require_known(asked, known, flag("supplementary"), table.file)
    computed: dict[str, list[str]] = {}
    aside = table.features.isin(asked)
    if dataset.kind == "other" and table.is_dense:
        frame = pd.DataFrame(table.values, table.samples, table.features, copy=False)
        found = computed_columns(frame.loc[:, ~aside] if asked else frame, dataset.metadata)
        computed = {name: found[name] for name in found if name not in options.measure}
    for name, sources in computed.items():
        table.notes.append(guess("preparation.computed", name=name, sources=sources))
    aside |= table.features.isin(computed)
    values = dense(as_floats(table.values[:, aside])) if aside.any() else None
    variables = pd.DataFrame(values, table.samples, table.features[aside])
    if aside.any():
        table.values, table.features = table.values[:, ~aside], table.features[~aside]
        table.require_enough()
    return variables, computed


def _require_known(names: Collection[str], known: Collection[str], option: str, file: str) -> None:
    for name in names:
        if name not in known:
            raise ReportError(
                f"{file}: {option} names '{name}', which the table does not have. "
                + suggestion(name, known)
            )
