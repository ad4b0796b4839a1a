"""Matrices that come as numbers already, dense or sparse."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..model.dataset import Dataset
from ..model.errors import ReportError
from ..numerics.matrices import canonical
from ..numerics.streamed import Streamed
from .limits import check_size
from .messages import abridged


def bare_matrix(file: str, matrix: Any) -> Dataset:
    """A matrix without names: its rows and columns are numbered from 0, as Python does."""
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise ReportError(
            f"{file} must be a matrix of real numbers with two axes, "
            f"but it holds {matrix.dtype} in the shape {matrix.shape}."
        )
    height, width = matrix.shape
    check_size(file, rows=height, columns=width)
    return labelled(file, matrix, map(str, range(height)), map(str, range(width)))


def labelled(file: str, matrix: Any, samples: Iterable[str], features: Iterable[str]) -> Dataset:
    """The matrix as floats, copied only if that changes it."""
    if not (is_streamed := isinstance(matrix, Streamed)):
        check_size(file, values=matrix.size)
    rows, columns = (pd.Index(list(names), dtype=object) for names in (samples, features))
    if matrix.shape != (len(rows), len(columns)):
        raise ReportError(
            f"{file} has {matrix.shape[0]:,} × {matrix.shape[1]:,} values, but names for "
            f"{len(rows):,} × {len(columns):,}. Save or download it again."
        )
    data = Dataset(matrix, rows, columns, pd.DataFrame(index=range(len(rows))))
    if is_streamed:  # the first pass will find what is wrong with its values
        return data
    return _without_infinities(file, replace(data, values=_as_floats(file, matrix)))


def transposed(data: Dataset) -> Dataset:
    """Features for samples. What described the rows is dropped."""
    values = data.values.T if isinstance(data.values, np.ndarray) else data.values.T.tocsr()
    below = None if data.below_detection is None else data.below_detection.T
    return replace(
        data,
        values=values,
        samples=data.features,
        features=data.samples,
        metadata=pd.DataFrame(index=range(len(data.features))),
        below_detection=below,
    )


def with_features(data: Dataset, kept: Any) -> Dataset:
    if kept.all():
        return data
    below = None if data.below_detection is None else data.below_detection[:, kept]
    values, features = data.values[:, kept], data.features[kept]
    return replace(data, values=values, features=features, below_detection=below)


def _as_floats(file: str, matrix: Any) -> Any:
    if isinstance(matrix, np.ndarray):
        return np.asarray(np.ma.filled(matrix.astype(np.float64, copy=False), np.nan))
    if matrix.format in ("csr", "csc"):  # SciPy's compiled loops trust the indices
        if (np.diff(matrix.indptr) < 0).any():  # which its own check can miss
            raise ReportError(f"{file} is damaged: its sparse matrix's index is out of order.")
        type(matrix)(matrix).check_format()
    values = canonical(matrix)
    return values.astype(np.float64 if values.dtype == np.float64 else np.float32, copy=False)


def _without_infinities(file: str, data: Dataset) -> Dataset:
    """A dense matrix may have gaps, but filling those of a sparse one would make it dense."""
    values = data.values
    if isinstance(values, np.ndarray):
        if not np.isinf(values).any():
            return data
        if not (bad := np.isposinf(values)).any():
            below = np.isneginf(values)  # the log of zero
            return replace(data, values=np.where(below, np.nan, values), below_detection=below)
    elif np.isfinite(values.data).all():
        return data
    else:
        bad = type(values)((~np.isfinite(values.data), values.indices, values.indptr), values.shape)
    row, column = (places[0] for places in bad.nonzero())
    raise ReportError(
        f"{file}, row '{abridged(data.samples[row])}', column '{abridged(data.features[column])}': "
        f"{values[row, column]} is not a number. Replace it, or remove that row."
    )
