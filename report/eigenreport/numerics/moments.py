"""The means, variances and covariances of a table's columns, each in one pass."""

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .matrices import BLOCK_CELLS, Array, Matrix, dense, is_sparse, row_slices, view, with_stored
from .passes import in_memory, remembered, stores_sparse, summed

FIRST_ROWS = 64
FAR = 10  # standard deviations from zero; to square values that are nearer costs two digits
MOST_CELLS_IN_A_PRODUCT = 2**23
DENSEST_FOR_PANELS = 0.125  # in a denser block, BLAS is quicker although it multiplies the zeros
FEW_GROUPS = 32
PANEL, PANEL_HEIGHT = 128, 2048


def is_far(mean: Array, variance: Array) -> NDArray[np.bool_]:
    return np.abs(mean) > FAR * np.sqrt(variance)


def origin_of(X: Matrix) -> Array:
    """Where to measure each column from, so that a large offset is gone before it is squared."""
    first = dense(in_memory(X[:FIRST_ROWS])).astype(np.float64)
    with np.errstate(invalid="ignore", over="ignore"):
        return np.where(is_far(first[0], (first - first[0]).var(axis=0)), first[0], 0)


def column_moments(X: Matrix) -> tuple[Array, Array]:
    """Each column's mean and variance (ddof=1). A constant column's variance is exactly 0."""
    mean, variance = _moments(X)
    return mean, variance


def most_variable(X: Matrix, count: int) -> NDArray[np.intp]:
    """The columns of greatest variance, in their own order."""
    return np.sort(np.argsort(-column_moments(X)[1], kind="stable")[:count])


@remembered
def _moments(X: Matrix) -> Array:
    n, origin = X.shape[0], origin_of(X)
    sums, squares = summed(X, lambda block: _sums_and_squares(block, origin))
    with np.errstate(invalid="ignore", over="ignore"):
        return np.array([origin + sums / n, np.maximum(squares - sums**2 / n, 0) / (n - 1)])


def _sums_and_squares(block: Matrix, origin: Array) -> tuple[Array, Array]:
    if not is_sparse(block):
        rows = shifted(block, origin)
        return np.einsum("ij->j", rows), np.einsum("ij,ij->j", rows, rows)
    ones, values = np.ones(block.shape[0]), block.data.astype(np.float64, copy=False)
    sums, squares = (ones @ with_stored(block, it) for it in (values, values**2))
    if len(far := np.flatnonzero(origin)):
        sums[far], squares[far] = _sums_and_squares(dense(block[:, far]), origin[far])
    return sums, squares


def group_sums(X: Matrix, is_member: Matrix) -> Array:
    """Groups × features. `is_member` is a CSR array of samples × groups, with ones and zeros."""

    def sums(block: Matrix, members: Matrix) -> tuple[Array]:
        is_quicker_dense = is_sparse(block) and members.shape[1] <= FEW_GROUPS
        return (dense((dense(members) if is_quicker_dense else members).T @ block),)

    return summed(X, sums, is_member, cells=cells_for_products(X))[0]


def exact_scatter(X: Matrix) -> tuple[Array, Array, Array]:
    """Means, variances and the `scatter`. If the first rows misled, that takes two passes."""
    origin = origin_of(X)
    for _ in range(2):
        mean, products = scatter(X, origin)
        variance = np.maximum(products.diagonal(), 0) / (X.shape[0] - 1)
        if not np.isfinite(variance).all() or not (far := is_far(mean - origin, variance)).any():
            break
        origin = np.where(far, mean, origin)
    return mean, variance, products


def scatter(X: Matrix, origin: Array, precision: DTypeLike = np.float64) -> tuple[Array, Array]:
    """The columns' means, and the sums of the products of their deviations from those."""

    def sums_and_products(block: Matrix) -> tuple[Array, Array]:
        if is_sparse(block) and _is_mostly_zeros(block) and not origin.any():
            return np.ones(block.shape[0]) @ block, _lower_products(block, precision)
        rows = shifted(block, origin, precision)
        return np.ones(len(rows), precision) @ rows, rows.T @ rows

    n = X.shape[0]
    sums, products = summed(X, sums_and_products, cells=cells_for_products(X))
    with np.errstate(invalid="ignore", over="ignore"):
        if stores_sparse(X):
            products = np.where(np.tri(len(sums), dtype=bool), products, products.T)
        products -= np.outer(sums / n, sums)
        return origin + sums / n, products


def _is_mostly_zeros(block: Matrix) -> bool:
    n, p = block.shape
    return p > 2 * PANEL and block.nnz < DENSEST_FOR_PANELS * n * p


def _lower_products(block: Matrix, precision: DTypeLike) -> Array:
    """The lower triangle of blockᵀ @ block: sparse times dense, in panels that fit the cache."""
    n, p = block.shape
    products = np.zeros((p, p), precision)
    for rows in row_slices((n, 1), PANEL_HEIGHT):
        columns = view(block, rows).T.tocsr().astype(precision, copy=False)
        for panel in row_slices((p, 1), PANEL):
            onwards = slice(panel.start, p)
            products[onwards, panel] += view(columns, onwards) @ view(columns, panel).toarray("F").T
    return products


def shifted(block: Matrix, origin: Array, precision: DTypeLike = np.float64) -> Array:
    """The block less the origin, dense. It may be the block itself."""
    if is_sparse(block):
        rows = with_stored(block, block.data.astype(precision, copy=False)).toarray()
        return np.subtract(rows, origin.astype(precision), out=rows) if origin.any() else rows
    if origin.any():
        return np.subtract(block, origin, dtype=precision)
    return block.astype(precision, copy=False)


def cells_for_products(X: Matrix) -> int:
    """Wider blocks must be longer too, for a product of two to run at full speed."""
    n, p = X.shape
    cells = min(max(4 * BLOCK_CELLS, 4 * p * p), MOST_CELLS_IN_A_PRODUCT)
    n_blocks = 2 * round(n * p / cells / 2) or 1  # an even number of even size keeps two cores busy
    return -(-n // n_blocks) * p
