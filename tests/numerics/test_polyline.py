from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from eigenreport.numerics.curve import polyline

ELBOW = np.array([[0.0, 0.0], [3.0, 0.0], [3.0, 4.0]])


def brute_force(points, vertices):
    """The nearest point of the polyline, found one segment at a time."""
    feet = []
    for a, b in pairwise(vertices):
        share = np.clip((points - a) @ (b - a) / max((b - a) @ (b - a), 1e-300), 0, 1)
        feet.append(a + share[:, None] * (b - a))
    squares = ((np.array(feet) - points) ** 2).sum(axis=2)
    return np.array(feet)[squares.argmin(axis=0), np.arange(len(points))], squares.min(axis=0)


@pytest.mark.parametrize("seed", range(25))
def test_projection_agrees_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    n, m, d = rng.integers([1, 2, 2], [2000, 80, 12])
    vertices = rng.normal(size=(m, d)) * rng.lognormal(size=(m, 1))  # tangled, and very uneven
    vertices = vertices.repeat(rng.integers(1, 3, size=m), axis=0)  # with segments of no length
    points = rng.normal(size=(n, d))

    positions, squares = polyline.project(points, vertices)

    feet, true_squares = brute_force(points, vertices)
    assert_allclose(squares, true_squares, atol=1e-10)
    assert_allclose(polyline.points_at(vertices, positions), feet, atol=1e-6)


def test_positions_are_arc_lengths_and_stop_at_the_ends():
    positions, squares = polyline.project(np.array([[1.0, 1], [5, 1], [-2, 0], [3, 9]]), ELBOW)
    assert_allclose(positions, [1, 4, 0, 7])
    assert_allclose(squares, [1, 4, 4, 25])


def test_cutting_and_extending():
    assert_allclose(polyline.between(ELBOW, 1, 5), [[1, 0], [3, 0], [3, 2]])
    assert_allclose(polyline.extended(ELBOW, 1, 2), [[-1, 0], [3, 0], [3, 6]])
    assert_allclose(polyline.tangents_at(ELBOW, np.array([1.0, 5.0])), [[1, 0], [0, 1]])
