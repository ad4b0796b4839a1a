"""What dense and sparse matrices have in common. SciPy is not loaded for a dense one."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = Any  # a NumPy array, a SciPy CSR array or a `Streamed`; one row a sample

BLOCK_CELLS = 2**16  # half a megabyte, which stays in the processor's cache


def is_sparse(X: object) -> bool:
    """Whether X is a SciPy sparse matrix. If SciPy is not loaded it cannot be one."""
    sparse = sys.modules.get("scipy.sparse")
    return sparse is not None and sparse.issparse(X)


def dense(X: Matrix) -> Array:
    """X as a NumPy array, which is X itself if it is one."""
    return X.toarray() if hasattr(X, "toarray") else X


def stored(X: Matrix) -> Array:
    """The entries that a matrix in memory holds."""
    return X.data if is_sparse(X) else X


def with_stored(X: Matrix, entries: NDArray[Any]) -> Matrix:
    """A matrix laid out as X is, with these in place of `stored(X)`."""
    return _csr(X, X.shape, entries, X.indices, X.indptr) if is_sparse(X) else entries


def view(X: Matrix, rows: slice) -> Matrix:
    """A run of rows that shares its entries with X, as a sparse matrix's own slices do not."""
    if not is_sparse(X):
        return X[rows]
    starts = X.indptr[rows.start : rows.stop + 1]
    run = slice(starts[0], starts[-1])
    return _csr(X, (len(starts) - 1, X.shape[1]), X.data[run], X.indices[run], starts - starts[0])


def _csr(like: Matrix, shape: tuple[int, int], *arrays: NDArray[Any]) -> Matrix:
    matrix = type(like)(shape)
    matrix.data, matrix.indices, matrix.indptr = arrays  # the constructor would copy a view
    return matrix


def joined(blocks: Sequence[Matrix], axis: int = 0) -> Matrix:
    """One below the other, or side by side along axis 1."""
    if len(blocks) == 1:
        return blocks[0]
    if not any(map(is_sparse, blocks)):
        return np.concatenate(blocks, axis)
    sparse = sys.modules["scipy.sparse"]
    stack = sparse.hstack if axis else sparse.vstack
    return stack([sparse.csr_array(block) for block in blocks], format="csr")


def row_slices(shape: tuple[int, int], cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Cut the rows into runs of about so many cells."""
    step = max(1, cells // max(shape[1], 1))
    return (slice(start, min(start + step, shape[0])) for start in range(0, shape[0], step))


def checked(X: Any) -> Matrix:
    """Check that X is a table of real numbers, and return it as an array or a CSR array."""
    if np.ma.is_masked(X):
        raise ValueError("X has masked values; fill or drop them first")
    matrix = X if hasattr(X, "tocsr") else np.asarray(X)
    require_table(matrix.shape)
    if matrix.dtype.kind == "O":
        try:
            return matrix.astype(np.float64)
        except (TypeError, ValueError) as error:
            words = X.select_dtypes(exclude="number").columns if hasattr(X, "columns") else []
            cause = f"drop its column {words[0]!r}" if len(words) else error
            raise ValueError(f"X must hold only real numbers: {cause}") from None
    if matrix.dtype.kind not in "biuf":
        raise ValueError(f"X must hold only real numbers, not {matrix.dtype}")
    return canonical(matrix) if hasattr(matrix, "tocsr") else matrix


def require_table(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[1] == 0:
        raise ValueError(f"X must be a table of samples × features; its shape is {shape}")


def canonical(X: Any) -> Matrix:
    """A sparse matrix as a CSR array, with each row in order and no entry twice."""
    from scipy.sparse import csr_array

    matrix = X if isinstance(X, csr_array) else csr_array(X.tocsr())
    if not matrix.has_canonical_format:
        matrix = matrix.copy()  # it shares its arrays with the caller's
        matrix.sum_duplicates()
    return matrix


def without_zeros(block: Array) -> Matrix:
    """A dense block as a CSR array, several times as fast as SciPy's constructor makes it."""
    from scipy.sparse import csr_array

    n, p = block.shape
    places = np.flatnonzero(block != 0)
    starts = places.searchsorted(np.arange(n + 1) * p).astype(np.int32)
    return csr_array((block.ravel()[places], (places % p).astype(np.int32), starts), (n, p))


def in_order(table: Any, columns: Any) -> Any:
    """A DataFrame with its columns in the order that a fit had them."""
    if table.columns.equals(columns):
        return table
    if absent := [name for name in columns if name not in table.columns]:
        raise ValueError(f"the columns do not match the fit's: {absent[0]!r} is not in both")
    return table[columns]
