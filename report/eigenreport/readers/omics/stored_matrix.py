"""An AnnData's matrix where it lies on disk: dense, CSR or CSC. Any run of it can be read."""

from dataclasses import dataclass
from math import prod
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ...numerics.matrices import Matrix, canonical
from ..limits import check_size
from .store import Store


@dataclass(frozen=True)
class StoredMatrix:
    """`size` is how many values it stores, in `chunks` of that shape."""

    store: Store
    place: str
    layout: str
    shape: tuple[int, int]
    size: int
    dtype: np.dtype[Any]
    chunks: tuple[int, ...]
    is_compressed: bool

    @classmethod
    def at(cls, store: Store, top: Any, place: str) -> Self:
        """Look at its sizes, and refuse those past the limits."""
        node = top[place]
        if hasattr(node, "shape"):
            layout, shape, arrays = "dense", node.shape, [node]
        else:
            layout = node.attrs.get("encoding-type") or node.attrs["h5sparse_format"]
            layout = {"csr": "csr", "csc": "csc"}[layout.removesuffix("_matrix")]
            shape = node.attrs.get("shape", node.attrs.get("h5sparse_shape"))
            arrays = [node[name] for name in ("data", "indices", "indptr")]
        rows, columns = map(int, shape)
        if any(array.dtype.kind not in "biuf" for array in arrays):
            raise ValueError("the matrix holds no real numbers")
        check_size(store.name, columns=columns)
        store.check_size(rows, "rows")
        store.check_size(max(prod(array.shape) for array in arrays), "matrix values")
        check_size(
            store.name, bytes=max(prod(it.chunks or ()) * it.dtype.itemsize for it in arrays)
        )
        values = arrays[0]
        is_compressed = store.library == "zarr" or values.compression is not None
        size, chunks = prod(values.shape), values.chunks or (1,)
        return cls(
            store, place, layout, (rows, columns), size, _float_for(values), chunks, is_compressed
        )

    @property
    def length(self) -> int:
        """How many rows it has; if it is CSC, how many columns."""
        return self.shape[self.layout == "csc"]

    def starts(self) -> NDArray[np.int64]:
        """Where each of those begins among a sparse matrix's values."""
        with self.store.open() as top:
            return self._starts(top[self.place], slice(0, self.length))

    def read(self, run: slice) -> Matrix:
        """A run of those, as an array or a CSR array."""
        with self.store.open() as top:
            node = top[self.place]
            return _as_floats(node[run]) if self.layout == "dense" else self._read_sparse(node, run)

    def _read_sparse(self, node: Any, run: slice) -> Matrix:
        from scipy.sparse import csr_array

        starts = self._starts(node, run)
        values, indices = (node[name][starts[0] : starts[-1]] for name in ("data", "indices"))
        starts = (starts - starts[0]).astype(np.int32 if len(values) < 2**31 else np.int64)
        across = self.shape[self.layout != "csc"]
        matrix = csr_array((_as_floats(values), indices, starts), (len(starts) - 1, across))
        matrix.check_format()  # SciPy's compiled loops trust the indices
        return canonical(matrix.T if self.layout == "csc" else matrix)

    def _starts(self, node: Any, run: slice) -> NDArray[np.int64]:
        starts = node["indptr"][run.start : run.stop + 1].astype(np.int64)
        lengths = np.diff(starts, prepend=0, append=self.size)
        is_whole = node["indptr"].shape == (self.length + 1,) and lengths.min() >= 0
        if not is_whole or lengths[1:-1].max(initial=0) > 2 * max(self.shape):
            raise ValueError("the matrix's index is damaged")
        return starts


def _float_for(values: Any) -> np.dtype[Any]:
    """The smaller of the two precisions that holds them exactly."""
    return np.dtype(np.float32 if np.can_cast(values.dtype, np.float32) else np.float64)


def _as_floats(values: NDArray[Any]) -> NDArray[Any]:
    return values.astype(_float_for(values), copy=False)
