"""Curves as chains of straight segments: measuring them, cutting them, projecting onto them.

A polyline is an array of vertices, one a row. A closed one repeats its first vertex at the end.
A position on it is an arc length, counted from the first vertex.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.blas import dgemm

from ..matrices import Array, row_slices
from .vectors import lengths_and_directions, squared_norms

# Point–segment pairs handled at once: few enough for the work arrays to stay in the CPU's cache.
_BLOCK = 16_000


def is_closed(vertices: Array) -> bool:
    """Whether the polyline ends where it begins."""
    return bool((vertices[0] == vertices[-1]).all())


def segments(vertices: Array) -> tuple[Array, Array]:
    """The length and the unit direction of each segment."""
    return lengths_and_directions(vertices[1:] - vertices[:-1])


def arc_lengths(vertices: Array) -> Array:
    """The position of each vertex; the last is the length of the polyline."""
    lengths, _ = segments(vertices)
    return np.concatenate([[0.0], lengths.cumsum()])


def points_at(vertices: Array, positions: Array) -> Array:
    """The points of the polyline at the given positions."""
    segment, along = _segment_and_offset(arc_lengths(vertices), positions)
    _, directions = segments(vertices)
    points = vertices.take(segment, axis=0)
    for rows in row_slices(points.shape):  # so as not to need a second array of that size
        points[rows] += along[rows, None] * directions.take(segment[rows], axis=0)
    return points


def tangents_at(vertices: Array, positions: Array) -> Array:
    """The unit direction of the polyline at the given positions."""
    segment, _ = _segment_and_offset(arc_lengths(vertices), positions)
    return segments(vertices)[1][segment]


def between(vertices: Array, first: float, last: float) -> Array:
    """The part of the polyline between two positions."""
    arcs = arc_lengths(vertices)
    head, tail = points_at(vertices, np.array([first, last]))
    return np.vstack([head, vertices[(arcs > first) & (arcs < last)], tail])


def extended(vertices: Array, before: float, after: float) -> Array:
    """The polyline with its first and last segments made longer by these lengths."""
    _, directions = segments(vertices)
    longer = vertices.copy()
    longer[0] -= before * directions[0]
    longer[-1] += after * directions[-1]
    return longer


def project(points: Array, vertices: Array) -> tuple[Array, Array]:
    """For each point, the position of the polyline's nearest point and the squared distance to it.

    Every segment is tried, so the answer is exact. Points and vertices should lie about the
    origin: distances come from inner products, which lose digits far from it.
    """
    lengths, directions = segments(vertices)
    nearest, along, squared_distances = nearest_segments(points, vertices[:-1], directions, lengths)
    return arc_lengths(vertices)[nearest] + along, squared_distances


def nearest_segments(
    points: Array, origins: Array, directions: Array, lengths: Array
) -> tuple[NDArray[np.intp], Array, Array]:
    """Each point's nearest segment, how far along it the point falls, and the squared distance.

    For a segment from a in direction u, a point x falls at s = (x − a)·u, or at c, which is s
    clipped to the segment. Its squared distance is |x|² + 2[(|a|²/2 − x·a) + c(c/2 − s)], and both
    s and the first bracket are linear in (x, 1): two matrix products give them for all pairs.
    """
    to_along = np.vstack([directions.T, -np.einsum("ij,ij->i", origins, directions)])
    to_cost = np.vstack([-origins.T, squared_norms(origins) / 2]).T.copy(order="F")
    # Tiled, because NumPy broadcasts slowly along short rows.
    upper = np.tile(lengths, (min(max(_BLOCK // len(lengths), 1), len(points)), 1))
    lower, padded = np.zeros_like(upper), np.ones((points.shape[1] + 1, len(upper)))
    row_starts = np.arange(0, upper.size, len(lengths))

    nearest = np.empty(len(points), dtype=np.intp)
    offsets, costs = np.empty((2, len(points)))
    for rows in row_slices((len(points), len(lengths)), _BLOCK):
        size = len(points[rows])
        padded[:-1, :size] = points[rows].T
        block = padded[:, :size].T
        along = block @ to_along
        clipped = np.maximum(along, lower[:size])
        np.minimum(clipped, upper[:size], out=clipped)
        cost = clipped * 0.5
        cost -= along
        cost *= clipped
        dgemm(1, to_cost, block, 1, cost.T, trans_b=True, overwrite_c=True)  # adds, in one pass
        best = row_starts[:size] + cost.argmin(axis=1, out=nearest[rows])
        offsets[rows], costs[rows] = clipped.take(best), cost.take(best)
    return nearest, offsets, np.maximum(squared_norms(points) + 2 * costs, 0)


def _segment_and_offset(arcs: Array, positions: Array) -> tuple[NDArray[np.intp], Array]:
    segment = np.searchsorted(arcs[1:-1], positions)
    return segment, positions - arcs[segment]
