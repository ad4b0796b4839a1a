"""Ways to fill gaps. Each takes samples × features with NaN for a gap and returns a filled copy."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .matrices import Array
from .passes import as_matrix

FLOOR_QUANTILE = 0.01
MAX_ROUNDS = 100
TOLERANCE = 3e-3  # the fills have settled when a round moves them this many standard deviations


def fill_means(X: ArrayLike) -> Array:
    """Fill each gap with its column's mean.

    Args:
        X: samples × features.

    >>> fill_means([[1.0], [np.nan], [3.0]]).ravel()
    array([1., 2., 3.])
    """
    table, gaps = _with_gaps(X)
    return np.where(gaps, np.nanmean(table, axis=0), table)


def fill_group_means(X: ArrayLike, groups: ArrayLike) -> Array:
    """Fill each gap with its column's mean over the rows that have the same label in `groups`.

    A group with no value in a column gets the whole column's mean. The labels leak into the
    result: groups look further apart than they were measured to be.

    Args:
        X: samples × features.
        groups: one label a sample.

    >>> fill_group_means([[1.0], [np.nan], [3.0]], ["a", "a", "b"]).ravel()
    array([1., 1., 3.])
    """
    table, gaps = _with_gaps(X)
    labels = np.asarray(groups).astype(str)
    if labels.shape != (len(table),):
        raise ValueError(f"groups must have one label for each of the {len(table)} rows")
    filled = fill_means(table)
    for label in np.unique(labels):
        rows = labels == label
        counts = np.sum(~gaps[rows], axis=0)
        means = np.nansum(table[rows], axis=0) / np.maximum(counts, 1)
        filled[rows] = np.where(gaps[rows] & (counts > 0), means, filled[rows])
    return filled


def fill_low(logs: ArrayLike) -> Array:
    """Fill gaps that stand for too little to detect, in logs of one unit. No label is used.

    A feature that is seldom missing was only just too low, and gets its own lowest value. The
    more often it is missing, the nearer it comes to the table's floor, its lowest hundredth.

    Args:
        logs: samples × features.

    >>> fill_low([[9.0, 1], [8, 1], [np.nan, 2], [np.nan, 3]])[:, 0]
    array([9., 8., 1., 1.])
    """
    table, gaps = _with_gaps(logs)
    lowest = np.nanmin(table, axis=0)
    floor = np.minimum(lowest, np.nanquantile(table, FLOOR_QUANTILE))
    towards_floor = np.minimum(2 * gaps.mean(axis=0), 1) ** 2
    return np.where(gaps, lowest + towards_floor * (floor - lowest), table)


def fill_iterative(X: ArrayLike) -> Array:
    """Fill gaps by regularised iterative PCA (Josse and Husson 2012), which sees no labels.

    Columns are standardised first, so their units do not matter. The gaps are predicted from the
    components that stand clear of the rest of the spectrum. Better fills can uncover more of
    those, so the count is repeated until it stops rising.

    Args:
        X: samples × features.

    >>> X = np.outer(np.arange(10.0), [1, 2, 3])
    >>> X[4, 2] = np.nan
    >>> round(float(fill_iterative(X)[4, 2]))
    12
    """
    table, gaps = _with_gaps(X)
    directions = min(len(table) - 1, table.shape[1])
    if not gaps.any() or directions < 2:  # one to predict from, and one to measure the noise
        return fill_means(table)

    mean, varies = np.nanmean(table, axis=0), np.nanmax(table, axis=0) > np.nanmin(table, axis=0)
    Z = np.where(gaps | ~varies, 0, table - mean)
    spread = np.sqrt(np.einsum("ij,ij->j", Z, Z) / np.sum(~gaps, axis=0))
    Z /= np.where(varies, spread, 1)
    rank = 0
    while (clear := _clear_components(Z)) > rank:
        rank = clear
        refill(Z, gaps, rank)
    Z *= spread
    Z += mean
    return np.where(gaps, Z, table)


def refill(Z: Array, gaps: NDArray[np.bool_], rank: int) -> None:
    """Fit a PCA, put its prediction in the gaps of Z, and repeat until the fills settle."""
    rows, columns = np.nonzero(gaps)
    for _ in range(MAX_ROUNDS):
        mean = Z.mean(axis=0)
        prediction = mean[columns] + denoise(Z - mean, rank)[rows, columns]
        step = np.sqrt(np.mean((prediction - Z[rows, columns]) ** 2))
        Z[rows, columns] = prediction
        if step < TOLERANCE:
            break


def denoise(centred: Array, rank: int) -> Array:
    """Rebuild a table from its leading components, each shrunk by the share of it that is noise."""
    variances, axes = _spectrum(centred)
    noise = variances[rank:].mean()
    shrinkage = 1 - noise / variances[:rank]
    leading = axes[:, :rank]
    if len(centred) > centred.shape[1]:
        return (centred @ leading * shrinkage) @ leading.T
    return (leading * shrinkage) @ (leading.T @ centred)


def _spectrum(centred: Array) -> tuple[Array, Array]:
    """Squared singular values, largest first, and the singular vectors of the shorter side."""
    n, p = centred.shape
    values, vectors = np.linalg.eigh(centred.T @ centred if n > p else centred @ centred.T)
    floor = max(values[-1], 1) * 1e-12  # keeps an empty direction from dividing by zero
    return np.maximum(values[::-1][: n - 1], floor), vectors[:, ::-1]


def _clear_components(Z: Array) -> int:
    """Count singular values above Gavish and Donoho's (2014) threshold, but at least one."""
    singular_values = np.sqrt(_spectrum(Z - Z.mean(axis=0))[0])
    aspect = min(Z.shape) / max(Z.shape)
    threshold = np.polyval([0.56, -0.95, 1.82, 1.43], aspect) * np.median(singular_values)
    return max(1, int(np.sum(singular_values > threshold)))


def _with_gaps(X: ArrayLike) -> tuple[Array, NDArray[np.bool_]]:
    table = np.asarray(as_matrix(X), dtype=np.float64)
    gaps = np.isnan(table)
    if np.isinf(table).any():
        raise ValueError("X has infinite values; only NaN marks a gap")
    if (empty := gaps.all(axis=0)).any():
        raise ValueError(f"column {empty.argmax()} of X has no values to fill its gaps from")
    return table, gaps
