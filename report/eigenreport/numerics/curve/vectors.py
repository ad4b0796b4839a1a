"""Lengths, distances and axes of points held one a row."""

import numpy as np
from numpy.typing import NDArray

from ..matrices import Array


def squared_norms(vectors: Array) -> Array:
    """The squared length of each row."""
    return np.einsum("ij,ij->i", vectors, vectors)


def lengths_and_directions(vectors: Array) -> tuple[Array, Array]:
    """The length and the unit direction of each row; a row of no length has direction zero."""
    lengths = np.sqrt(squared_norms(vectors))
    return lengths, vectors / np.where(lengths > 0, lengths, 1)[:, None]


def squared_distances(points: Array) -> Array:
    """The squared distance from every point to every other."""
    norms = squared_norms(points)
    squares = points @ (-2 * points.T)
    squares += norms
    squares += norms[:, None]
    return np.maximum(squares, 0, out=squares)


def principal_axes(centred: Array, count: int) -> Array:
    """The first principal axes as columns, each pointing towards its largest coordinate.

    Unlike `pca`, this gives axes of no variance too: collinear points still need a plane.
    """
    if len(centred) < centred.shape[1]:
        axes = np.linalg.svd(centred, full_matrices=False).Vh[:count].T
    else:
        axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :count]
    return axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])


def nearest_rows(points: Array, count: int) -> NDArray[np.intp]:
    """For each point, the rows of the `count` others that are nearest to it, in no order."""
    squares = squared_distances(points)
    np.fill_diagonal(squares, np.inf)
    count = min(count, len(points) - 1)
    return np.argpartition(squares, count - 1, axis=1)[:, :count]
