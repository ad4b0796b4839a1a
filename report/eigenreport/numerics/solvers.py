"""The leading singular values and right singular vectors of a centred matrix Z.

The eigenvalues of ZᵀZ or ZZᵀ, whichever is smaller, are the squared singular values and are by far
the quickest way to them. Squaring costs half the digits of the small ones, so where those are
wanted a dense matrix goes to the SVD proper.
"""

import numpy as np

from .centring import Array, Centred, is_sparse

EPSILON = float(np.finfo(np.float64).eps)
TRUSTED_RATIO = 1e-8  # an eigenvalue this far below the largest still has eight good digits
LANCZOS_FLOPS = 40_000  # a Lanczos run takes as long as this many dense flops a stored value


def leading_axes(Z: Centred, count: int) -> tuple[Array, Array]:
    """Up to `count` singular values, largest first, and their axes as rows.

    Directions that cannot be told from the solver's own rounding error are left out.
    """
    n, p = Z.X.shape
    if is_sparse(Z.X):
        gram_is_cheaper = p <= n and n * p * p <= LANCZOS_FLOPS * Z.X.nnz
        squares, axes = (
            _leading_eigenpairs(Z.gram(), count)
            if gram_is_cheaper or count == p
            else _lanczos(Z, count)
        )
        real = squares > squares[0] * EPSILON * max(n, p)
        return np.sqrt(squares[real]), axes[real]

    if p <= n:
        squares, axes = _leading_eigenpairs(Z.gram(), count)
        if squares[-1] > TRUSTED_RATIO * squares[0]:
            return np.sqrt(squares), axes
    else:
        dense = Z.rows()
        squares, left = _leading_eigenpairs(dense @ dense.T, count)
        if squares[-1] > TRUSTED_RATIO * squares[0]:
            return np.sqrt(squares), (left / np.sqrt(squares)[:, None]) @ dense
    return _by_svd(Z, count)


def _leading_eigenpairs(gram: Array, count: int) -> tuple[Array, Array]:
    size = len(gram)
    if size > 1000 and count < size // 5:  # here a partial solve repays the import of SciPy
        from scipy.linalg import eigh

        values, vectors = eigh(gram.T, subset_by_index=(size - count, size - 1), overwrite_a=True)
    else:
        values, vectors = np.linalg.eigh(gram)
    return values[::-1][:count], np.ascontiguousarray(vectors.T[::-1][:count])


def _by_svd(Z: Centred, count: int) -> tuple[Array, Array]:
    n, p = Z.X.shape
    dense = Z.rows()
    # R of Z = QR has Z's singular values and axes, and spares the tall left vectors.
    _, values, axes = np.linalg.svd(np.linalg.qr(dense, "r") if n > p else dense, False)
    count = min(count, int(np.sum(values > values[0] * EPSILON * max(n, p))))
    return values[:count], axes[:count]


def _lanczos(Z: Centred, count: int) -> tuple[Array, Array]:
    from scipy.sparse.linalg import LinearOperator, svds

    operator = LinearOperator(
        Z.X.shape,
        matvec=lambda vector: Z.times(vector.reshape(-1, 1)),
        rmatvec=lambda vector: Z.transposed_times(vector.reshape(-1, 1)),
        matmat=Z.times,
        rmatmat=Z.transposed_times,
        dtype=np.float64,
    )
    start = np.random.default_rng(0).standard_normal(min(Z.X.shape))
    _, values, axes = svds(operator, count, v0=start, return_singular_vectors="vh")
    order = np.argsort(-values)
    return values[order] ** 2, axes[order]
