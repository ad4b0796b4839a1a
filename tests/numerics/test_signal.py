import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from eigenreport import pca
from eigenreport.numerics import signal
from eigenreport.numerics.signal import parallel_analysis

SHAPES = [(200, 50), (30, 1000), (4000, 100), (40, 10_000)]


def planted(n, p, rank, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(n, rank)) @ random.normal(size=(rank, p)) + random.normal(
        size=(n, p)
    )


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("rank", [0, 3])
def test_finds_the_planted_rank(shape, scale, rank):
    X = planted(*shape, rank)
    fit = pca(X, scale=scale)
    found = parallel_analysis(X, fit)
    assert found.count == rank
    assert found.threshold.shape == fit.explained_variance.shape


@pytest.mark.parametrize("shape", [*SHAPES, (3, 4), (2, 9), (6, 20_000), (50, 1)])
def test_unequal_variances_are_not_signal(shape):
    X = planted(*shape, 0) * np.random.default_rng(1).lognormal(size=shape[1])
    assert parallel_analysis(X, pca(X)).count == 0


@pytest.mark.parametrize("shape", [(12, 5000), (60, 8000)])
def test_noisier_samples_are_not_signal(shape):
    X = planted(*shape, 0)
    X[::2] *= 1.5
    assert parallel_analysis(X, pca(X)).count == 0


def test_noise_rarely_passes():
    tables = [planted(30, 8, 0, seed) for seed in range(200)]
    assert sum(parallel_analysis(X, pca(X)).count > 0 for X in tables) <= 4


def test_row_order_changes_nothing():
    X = planted(60, 12, 2)
    first, second = (parallel_analysis(Y, pca(Y)) for Y in (X, X[::-1]))
    assert_allclose(first.threshold, second.threshold)


def test_the_count_is_capped_by_the_fit():
    X = planted(200, 50, 3)
    assert parallel_analysis(X, pca(X, 2)).count == 2


@pytest.mark.parametrize("n", [600, 5000])
def test_four_sparse_cell_types_span_three_components(n):
    random = np.random.default_rng(0)
    rates = random.beta(1, 9, size=(4, 150))
    X = sparse.csr_array(random.poisson(rates[np.arange(n) % 4]))
    assert parallel_analysis(X, pca(X, 10)).count == 3


@pytest.mark.parametrize("shape", [(1000, 80), (40, 2000)])
def test_the_formula_predicts_the_shuffles_from_above(shape, monkeypatch):
    X = planted(*shape, 0) * np.random.default_rng(1).uniform(1, 2, shape[1])
    fit = pca(X, 5)
    shuffled = parallel_analysis(X, fit)
    monkeypatch.setattr(signal, "MOST_CELLS_TO_SHUFFLE", 0)
    predicted = parallel_analysis(X, fit)
    assert (shuffled.shuffles, predicted.shuffles) == (20, 0)
    assert_allclose(predicted.threshold / shuffled.threshold, 1.1, atol=0.12)


@pytest.mark.parametrize("scale", [False, True])
def test_a_weaker_component_does_not_hide_in_a_narrow_table(scale):
    counts = []
    for seed in range(20):
        random = np.random.default_rng(seed)
        X = random.normal(size=(100, 3)) @ random.normal(size=(3, 10))
        X += random.normal(0, 0.3, X.shape)
        counts.append(parallel_analysis(X, pca(X, scale=scale)).count)
    assert counts.count(3) >= 17


def test_a_large_table_of_rare_spikes_is_noise():
    random = np.random.default_rng(0)
    X = random.exponential(size=(2000, 300)) * (random.random((2000, 300)) < 0.002)
    X = X[:, X.any(axis=0)]
    assert parallel_analysis(X, pca(X, 20, scale=True)).count == 0
