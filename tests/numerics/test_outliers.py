import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.covariance import EmpiricalCovariance

from eigenreport import pca
from eigenreport.numerics.outliers import find_outliers


def clean(n, p, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(n, 2)) @ random.normal(size=(2, p)) + random.normal(size=(n, p))


def flagged(X, k=2):
    return np.flatnonzero(find_outliers(X, pca(X), k).flagged).tolist()


def test_the_distances_are_what_they_say():
    X = clean(50, 6)
    fit = pca(X, scale=True)
    found = find_outliers(X, fit, 2)
    scores = fit.scores[:, :2]
    mahalanobis = EmpiricalCovariance().fit(scores).mahalanobis(scores) * 49 / 50
    residuals = (X - fit.inverse_transform(scores)) / fit.scale
    assert_allclose(found.score_distance**2, mahalanobis)
    assert_allclose(found.orthogonal_distance, np.linalg.norm(residuals, axis=1))


@pytest.mark.parametrize("shape", [(3, 5), (4, 2), (6, 2000), (12, 3), (100, 30), (20_000, 5)])
@pytest.mark.parametrize("k", [1, 2])
def test_clean_data_flags_next_to_nothing(shape, k):
    assert sum(len(flagged(clean(*shape, seed), k)) for seed in range(20)) <= 2


@pytest.mark.parametrize("shape", [(6, 500), (12, 4), (30, 10), (1000, 20)])
def test_an_outlier_with_its_own_component_is_caught(shape):
    X = clean(*shape)
    X[1] += 100 * np.random.default_rng(1).normal(size=shape[1])
    assert flagged(X) == [1]


def test_a_sample_off_the_plane_is_caught_by_that_distance_alone():
    X = clean(300, 40)
    X[7] += 3 * np.random.default_rng(1).normal(size=40)
    found = find_outliers(X, pca(X, 2), 2)
    assert np.flatnonzero(found.flagged).tolist() == [7]
    assert found.score_distance[7] < found.score_cutoff


def test_neither_a_small_group_nor_slightly_noisier_samples_are_outliers():
    X = clean(100, 2000)
    X[:20] += 30
    X[-20:] += 0.6 * np.random.default_rng(1).normal(size=(20, 2000))
    assert flagged(X, 3) == []


def test_with_every_component_nothing_is_left_over():
    X = clean(40, 3)
    found = find_outliers(X, pca(X), 10)
    assert not found.orthogonal_distance.any()
    assert not found.flagged.any()


def test_sparse_agrees_with_dense():
    X = np.maximum(clean(200, 30), 0)
    X[5] *= 30
    fit = pca(X, 4, scale=True)
    found = find_outliers(sparse.csr_array(X), fit, 3)
    assert_allclose(found.orthogonal_distance, find_outliers(X, fit, 3).orthogonal_distance)
    assert found.flagged[5]


@pytest.mark.parametrize("bend", [lambda X: np.exp(X / 2), lambda X: np.maximum(X - 2.5, 0)])
def test_a_long_tail_is_not_flagged_by_the_dozen_but_what_lies_beyond_it_is(bend):
    tables = [bend(clean(3000, 10, seed)) for seed in range(10)]
    assert np.median([len(flagged(X)) for X in tables]) <= 1
    X = tables[0]
    X[:3] += 10 * X.max() * np.eye(3, 10)
    assert flagged(X)[:3] == [0, 1, 2]
    assert len(flagged(X)) <= 5
