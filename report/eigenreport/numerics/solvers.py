"""The leading singular values and right singular vectors of a centred matrix Z.

The eigenvalues of ZᵀZ or ZZᵀ, whichever is smaller, are the squared singular values and are by far
the quickest way to them. Squaring costs half the digits of the small ones, so where those are
wanted a dense matrix goes to the SVD proper.
"""

import numpy as np

from .centring import Centred
from .matrices import Array, Matrix, is_sparse
from .passes import stores_sparse
from .streamed import Streamed

EPSILON = float(np.finfo(np.float64).eps)
TRUSTED_RATIO = 1e-8  # an eigenvalue this far below the largest still has eight good digits
LANCZOS_FLOPS = 40_000  # a Lanczos run takes as long as this many dense flops a stored value
WIDEST_STREAMED_GRAM = 5_000  # 200 MB, of which a pass holds several
SPARE_DIRECTIONS = 10
MOST_BLOCKS_IN_A_BASIS = 12
MOST_PASSES = 300
CONVERGED = 1e-11  # an axis's residual, as a share of the largest eigenvalue


def suits_gram(X: Matrix, count: int) -> bool:
    """Whether ZᵀZ is the best way to so many components."""
    n, p = X.shape
    if isinstance(X, Streamed):
        return p <= WIDEST_STREAMED_GRAM or p <= count * MOST_BLOCKS_IN_A_BASIS
    return count == p or (p <= n and (not is_sparse(X) or n * p * p <= LANCZOS_FLOPS * X.nnz))


def leading_axes(Z: Centred, count: int, gram: Array | None) -> tuple[Array, Array]:
    """Up to `count` squared singular values, largest first, and their axes as rows.

    `gram` is ZᵀZ, if that suits. Directions that cannot be told from the solver's own rounding
    error are left out.
    """
    if gram is not None:
        squares, axes = leading_eigenpairs(gram, count)
        if squares[-1] > TRUSTED_RATIO * squares[0]:
            return squares, axes
        if not stores_sparse(Z.X):
            return _by_svd(Z.triangle(), count, max(Z.X.shape))
    elif isinstance(Z.X, Streamed):
        squares, axes = _block_lanczos(Z, count)
    elif is_sparse(Z.X):
        squares, axes = _lanczos(Z, count)
    else:
        return _of_wide(Z.rows(), count)
    real = squares > squares[0] * EPSILON * max(Z.X.shape)
    return squares[real], axes[real]


def leading_eigenpairs(gram: Array, count: int) -> tuple[Array, Array]:
    """The largest eigenvalues, and their vectors as rows. The matrix may be overwritten."""
    size = len(gram)
    if size > 1000 and count < size // 5:  # here a partial solve repays the import of SciPy
        from scipy.linalg import eigh

        wanted = (size - count, size - 1)
        values, vectors = eigh(gram.T, subset_by_index=wanted, overwrite_a=True, check_finite=False)
    else:
        values, vectors = np.linalg.eigh(gram)
    return values[::-1][:count], np.ascontiguousarray(vectors.T[::-1][:count])


def _of_wide(rows: Array, count: int) -> tuple[Array, Array]:
    squares, left = leading_eigenpairs(rows @ rows.T, count)
    if squares[-1] > TRUSTED_RATIO * squares[0]:
        return squares, (left / np.sqrt(squares)[:, None]) @ rows
    return _by_svd(rows, count, max(rows.shape))


def _by_svd(rows: Array, count: int, longer_side: int) -> tuple[Array, Array]:
    _, values, axes = np.linalg.svd(rows, full_matrices=False)
    count = min(count, int(np.sum(values > values[0] * EPSILON * longer_side)))
    return values[:count] ** 2, axes[:count]


def _lanczos(Z: Centred, count: int) -> tuple[Array, Array]:
    from scipy.sparse.linalg import LinearOperator, svds

    X, standard = Z.X.astype(np.float64, copy=False), Z.standard

    def times(vectors: Array) -> Array:
        return standard.times(X, vectors.reshape(X.shape[1], -1) / standard.scale[:, None])

    def back(vectors: Array) -> Array:
        return standard.transposed_times(X, vectors.reshape(X.shape[0], -1))

    operator = LinearOperator(X.shape, times, back, times, np.float64, back)
    start = np.random.default_rng(0).standard_normal(min(X.shape))
    _, values, axes = svds(operator, count, v0=start, return_singular_vectors="vh")
    order = np.argsort(-values)
    return values[order] ** 2, axes[order]


def _block_lanczos(Z: Centred, count: int) -> tuple[Array, Array]:
    """Where each product costs a pass, many directions are improved at once, by their residuals."""
    p = Z.X.shape[1]
    width = min(count + SPARE_DIRECTIONS, p // 4)
    basis = images = np.empty((p, 0))
    fresh = np.random.default_rng(0).standard_normal((p, width))
    for _ in range(MOST_PASSES):
        for _ in range(2):  # once leaves rounding errors that would grow
            fresh = np.linalg.qr(fresh - basis @ (basis.T @ fresh))[0]
        basis, images = np.hstack([basis, fresh]), np.hstack([images, Z.gram_times(fresh)])
        squares, turns = leading_eigenpairs(basis.T @ images, 3 * width)
        axes, their_images = basis @ turns.T, images @ turns.T
        fresh = (their_images - axes * squares)[:, :width]
        if np.linalg.norm(fresh[:, :count], axis=0).max() <= CONVERGED * squares[0]:
            return squares[:count], np.ascontiguousarray(axes.T[:count])
        if basis.shape[1] + width > min(MOST_BLOCKS_IN_A_BASIS * width, p):
            basis, images = axes, their_images
    raise ValueError(f"the components did not settle in {MOST_PASSES} passes; ask for fewer")
