"""A centred and scaled view of a table, which never copies the whole of it."""

from dataclasses import dataclass

import numpy as np

from .matrices import (
    BLOCK_CELLS,
    Array,
    Matrix,
    dense,
    is_sparse,
    with_stored,
)
from .moments import cells_for_products
from .passes import combined, stacked, stores_sparse, summed


@dataclass(frozen=True)
class Standard:
    """The step from a block of X to the same block of Z = (X − mean) / scale.

    If X lies `near_origin`, products can use X itself and correct for the mean afterwards, which is
    quicker. Farther out that would cancel too many digits, so a dense block is centred first.
    """

    mean: Array
    scale: Array
    near_origin: bool = False

    def rows(self, block: Matrix) -> Array:
        rows = dense(block) - self.mean
        if (self.scale != 1).any():
            rows /= self.scale
        return rows

    def times(self, block: Matrix, weights: Array, out: Array | None = None) -> Array:
        """(block − mean) @ weights."""
        if is_sparse(block):
            return np.subtract(block @ weights, self.mean @ weights, out=out)
        if not self.near_origin:
            return np.matmul(block - self.mean, weights, out=out)
        product = np.matmul(block, weights, out=out)
        product -= self.mean @ weights
        return product

    def transposed_times(self, block: Matrix, weights: Array) -> Array:
        """Zᵀ @ weights."""
        if not is_sparse(block):
            return self.rows(block).T @ weights
        return (block.T @ weights - np.outer(self.mean, weights.sum(axis=0))) / self.scale[:, None]

    def squared_lengths(self, block: Matrix, out: Array) -> None:
        if not is_sparse(block):
            rows = self.rows(block)
            np.einsum("ij,ij->i", rows, rows, out=out)
            return
        weights = self.scale**-2
        squares = with_stored(block, np.square(block.data, dtype=np.float64)) @ weights
        out[:] = squares - 2 * (block @ (self.mean * weights)) + self.mean**2 @ weights


@dataclass(frozen=True)
class Centred:
    """Stands for Z, which is X as the standard sees it. Each method is one pass."""

    X: Matrix
    standard: Standard

    def rows(self) -> Array:
        """All of Z, as a new dense array."""
        return self.standard.rows(self.X)

    def times(self, directions: Array) -> Array:
        """Z @ directions."""
        standard, weights = self.standard, self._unscaled(directions)
        cells = 0 if stores_sparse(self.X) else max(4 * BLOCK_CELLS, 256 * self.X.shape[1])
        width = directions.shape[1]
        return stacked(self.X, lambda it, out: standard.times(it, weights, out), width, cells=cells)

    def gram_times(self, directions: Array) -> Array:
        """Zᵀ @ Z @ directions."""
        standard, weights = self.standard, self._unscaled(directions)

        def there_and_back(block: Matrix) -> tuple[Array]:
            return (standard.transposed_times(block, standard.times(block, weights)),)

        cells = 4096 * self.X.shape[1] if stores_sparse(self.X) else cells_for_products(self.X)
        return summed(self.X, there_and_back, cells=cells)[0]

    def squared_lengths(self) -> Array:
        """The sum of squares of each row of Z."""
        return stacked(self.X, self.standard.squared_lengths)

    def triangle(self) -> Array:
        """R of Z = QR, which has Z's singular values and axes."""
        standard = self.standard
        return combined(
            self.X,
            lambda block: np.linalg.qr(standard.rows(block), "r"),
            lambda upper, lower: np.linalg.qr(np.vstack([upper, lower]), "r"),
            cells=cells_for_products(self.X),
        )

    def _unscaled(self, directions: Array) -> Array:
        return np.ascontiguousarray(directions / self.standard.scale[:, None])
