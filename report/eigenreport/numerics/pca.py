"""Principal component analysis of a dense, sparse or streamed table."""

from __future__ import annotations

from numbers import Integral
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from .centring import Centred, Standard
from .components import PCA, component_names, is_frame, require_finite, with_labels
from .matrices import Array, Matrix
from .moments import column_moments, exact_scatter, is_far, scatter
from .passes import as_matrix, stores_sparse
from .solvers import EPSILON, leading_axes, leading_eigenpairs, suits_gram

__all__ = ["PCA", "component_names", "pca", "quick_pca"]

SIGN_TIE = 1e-6  # loadings this close in relative size count as equally large
FEWEST_FLOPS_FOR_SINGLE = 1e11  # fewer take about a second in double precision
SINGLE_RANGE = (1e-20, 1e30)  # sums of squares that single precision holds with room to spare
TRUSTED_SINGLE_RATIO = 1e-4  # an eigenvalue this far below the largest still has three good digits


@overload
def pca(X: NDArray[Any], n_components: int | None = None, scale: bool = False) -> PCA[Array]: ...
@overload
def pca(X: Any, n_components: int | None = None, scale: bool = False) -> PCA[Any]: ...
def pca(X: Any, n_components: int | None = None, scale: bool = False) -> PCA:
    """Find the directions along which the samples vary most.

    Args:
        X: samples × features, without gaps: an array, a DataFrame, a SciPy sparse matrix, or a
            Dask array of dense or sparse chunks. It is left unchanged. A sparse matrix is never
            made dense as a whole, nor is a Dask array loaded as a whole.
        n_components: how many components to find, at most the shorter side of X; a sparse X
            needs it. A direction that holds only rounding error is never returned, so there may
            be fewer, and None gives as many as the numerical rank.
        scale: divide each feature by its standard deviation (ddof=1, as R's prcomp does).
            A constant feature is left as it is.

    Returns:
        A `PCA`. `fit.scores` has the samples' new coordinates, `fit.explained_variance_ratio` each
        component's share, and `fit.transform(X_new)` places new samples.

    Signs: each component's largest loading is positive. Of loadings equally large to one part in a
    million, the first feature's decides. Row order and the solver therefore never flip a component
    (though components of equal variance may turn within the space that they share).

    Raises:
        ValueError: if X is not a table of finite numbers with at least two different rows, or
            n_components does not fit it.

    >>> fit = pca(np.array([[0, 0], [2, 1], [4, 4], [6, 5]]))
    >>> fit.explained_variance_ratio.round(2)
    array([0.99, 0.01])
    """
    matrix = as_matrix(X)
    count = _components_to_find(matrix, n_components)
    gram = None
    if suits_gram(matrix, count):
        mean, variance, gram = exact_scatter(matrix)
    else:
        mean, variance = column_moments(matrix)
    Z = _centred(matrix, mean, variance, scale)
    squares, axes = leading_axes(Z, count, gram if gram is None else _scaled(gram, Z))
    fit = _fitted(Z, variance, squares, axes)
    return with_labels(fit, X) if is_frame(X) else fit


def quick_pca(X: Matrix, n_components: int, scale: bool = False) -> PCA[Array]:
    """`pca`, in half the time where the covariances of a large table take most of it.

    They are then summed in single precision, so the variances are right to about a millionth of
    the first. A table for which that would be too coarse gets `pca` itself.
    """
    n, p = X.shape
    count = _components_to_find(X, n_components)
    if n * p * p < FEWEST_FLOPS_FOR_SINGLE or not suits_gram(X, count):
        return pca(X, n_components, scale)
    mean, variance = column_moments(X)
    Z = _centred(X, mean, variance, scale)
    squares = n * variance[variance > 0]
    if Z.standard.near_origin and SINGLE_RANGE[0] < squares.min() < squares.max() < SINGLE_RANGE[1]:
        gram = scatter(X, np.zeros(p) if stores_sparse(X) else mean, np.float32)[1]
        with threadpool_limits(1, "blas"):  # two gain little here, and stall on a busy machine
            squares, axes = leading_eigenpairs(_scaled(gram, Z), count)
        if squares[-1] > TRUSTED_SINGLE_RATIO * squares[0]:
            orthonormal = np.linalg.qr(axes.T.astype(np.float64))[0].T
            return _fitted(Z, variance, squares.astype(np.float64), orthonormal)
    return pca(X, n_components, scale)


def _centred(X: Matrix, mean: Array, variance: Array, scale: bool) -> Centred:
    if not np.isfinite(variance).all():
        require_finite(X)
        raise ValueError("X has values too large to square; change their unit")
    divisor = np.sqrt(np.where(variance > 0, variance, 1)) if scale else np.ones_like(mean)
    Z = Centred(X, Standard(mean, divisor, near_origin=not is_far(mean, variance).any()))
    if np.sum(variance / divisor**2) <= _rounding_floor(Z, variance):
        raise ValueError("X has no variance: all its rows are the same")
    return Z


def _scaled(gram: Array, Z: Centred) -> Array:
    if ((divisor := Z.standard.scale) != 1).any():
        gram /= np.outer(divisor, divisor)
    return gram


def _fitted(Z: Centred, variance: Array, squares: Array, axes: Array) -> PCA[Array]:
    explained = squares / (Z.X.shape[0] - 1)
    rank = max(1, int(np.sum(explained > _rounding_floor(Z, variance))))
    axes = axes[:rank]
    _orient(axes)
    mean, divisor = Z.standard.mean, Z.standard.scale
    return PCA(Z.times(axes.T), axes, explained[:rank], mean, divisor, variance / divisor**2)


def _components_to_find(X: Matrix, wanted: int | None) -> int:
    n, p = X.shape
    if n < 2:
        raise ValueError(f"PCA needs at least 2 samples; X has {n}")
    if wanted is None:
        if stores_sparse(X):
            raise ValueError("a sparse X needs n_components")
        wanted = p
    elif (
        isinstance(wanted, bool) or not isinstance(wanted, Integral) or not 0 < wanted <= min(n, p)
    ):
        raise ValueError(
            f"n_components must be a whole number from 1 to {min(n, p)}, not {wanted!r}"
        )
    return min(wanted, n - 1)  # centring takes one direction away


def _rounding_floor(Z: Centred, variance: Array) -> float:
    """The most variance that rounding the input to its own precision can have given a direction."""
    precision = max(EPSILON, float(np.finfo(Z.X.dtype).eps) if Z.X.dtype.kind == "f" else 0)
    error = precision * np.hypot(Z.standard.mean, np.sqrt(variance)) / Z.standard.scale
    error = error[variance > 0]
    # Independent errors: their largest direction holds far less than their sum.
    return float((error.max(initial=0) + np.sqrt(np.sum(error**2) / Z.X.shape[0])) ** 2)


def _orient(axes: Array) -> None:
    for axis in axes:
        size = np.abs(axis)
        if axis[np.argmax(size >= size.max() * (1 - SIGN_TIE))] < 0:
            axis *= -1
