"""An AnnData: a matrix, with `obs` as metadata and the embeddings of `obsm`."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...model.dataset import Dataset
from ...model.errors import ReportError
from ...model.notes import Note
from ...numerics.passes import as_matrix
from ..frames.frame import spell
from ..frames.memory import is_a
from ..matrices import labelled
from ..messages import choose_layer
from ..roles.feature_labels import labels_from
from ..source import Format, Source


def read(source: Source, notes: list[Note]) -> Dataset:
    cells = source.content
    matrices = {"X": cells.X, **cells.layers, "raw": cells.raw and cells.raw.X}
    layer = pick(source, [name for name, it in matrices.items() if name and it is not None], notes)
    matrix = matrices[layer]
    matrix = matrix.to_memory() if hasattr(matrix, "to_memory") else matrix  # backed by a file
    var = cells.raw.var if layer == "raw" and layer not in cells.layers else cells.var
    matrix = as_matrix(matrix) if is_a(matrix, "dask.array", "Array") else matrix
    data = assemble(source.name, matrix, cells.obs, var, cells.uns.get("title"))
    arrays = {name: np.asarray(it) for name, it in cells.obsm.items() if not hasattr(it, "nnz")}
    usable = {name: it.astype(float) for name, it in arrays.items() if is_embedding(it, len(cells))}
    return replace(data, embeddings=usable)


def pick(source: Source, layers: Collection[str], notes: list[Note]) -> str:
    if not layers:
        raise ReportError(f"{source.name} lacks X and has no layer. Put the measurements in X.")
    return choose_layer(source.name, layers, source.options.layer, notes)


def assemble(
    file: str, matrix: Any, obs: pd.DataFrame, var: pd.DataFrame, title: object
) -> Dataset:
    samples, features = (spell(pd.Series(part.index)) for part in (obs, var))
    matrix = matrix if hasattr(matrix, "toarray") else np.asarray(matrix)
    columns = {str(name): _label(column) for name, column in obs.items()}
    about_features = {str(name): spell(it) for name, it in var.items() if it.dtype.kind in "OT"}
    return replace(
        labelled(file, matrix, samples, features),
        metadata=pd.DataFrame(columns, range(len(obs))),
        kind="expression",
        feature_word="gene",
        feature_labels=labels_from(features, about_features),
        title=title if isinstance(title, str) else None,
    )


def is_embedding(array: Any, n_samples: int) -> bool:
    shape: tuple[int, ...] = getattr(array, "shape", ())
    return len(shape) == 2 and shape[0] == n_samples and array.dtype.kind in "fiu"


def _label(column: pd.Series) -> pd.Series:
    if column.dtype.kind in "fiu":
        return pd.Series(column.to_numpy(float, na_value=np.nan)).replace([np.inf, -np.inf], np.nan)
    text = pd.Series(spell(column), dtype=object)
    text = text.mask(text == "")
    if isinstance(column.dtype, pd.CategoricalDtype) and column.dtype.ordered:
        levels = pd.Index(spell(pd.Series(column.dtype.categories)), dtype=object).unique()
        return text.astype(pd.CategoricalDtype(levels, ordered=True))
    return text


FORMAT = Format("an AnnData", lambda source: is_a(source.content, "anndata", "AnnData"), read)
