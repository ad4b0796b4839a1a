import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from eigenreport.numerics.imputation import denoise, fill_group_means, fill_iterative, fill_means

GAP = np.nan


def planted(n, p, noise, hidden=0.1):
    random = np.random.default_rng(0)
    truth = random.normal(size=(n, 3)) @ random.normal(size=(3, p))
    truth += noise * random.normal(size=(n, p))
    return truth, np.where(random.random((n, p)) < hidden, GAP, truth)


def error(fill, truth, X):
    return np.sqrt(np.mean((fill(X) - truth)[np.isnan(X)] ** 2))


def test_column_means():
    assert_array_equal(fill_means([[1, GAP], [3, 4], [GAP, 8]]), [[1, 6], [3, 4], [2, 8]])


def test_group_means_fall_back_on_the_column():
    X = [[1, GAP], [GAP, GAP], [9, 4], [GAP, 8], [5, GAP]]
    assert_array_equal(fill_group_means(X, list("aabbb")), [[1, 6], [1, 6], [9, 4], [7, 8], [5, 6]])


@pytest.mark.parametrize(("n", "p", "hidden"), [(200, 30, 0.1), (30, 400, 0.1), (20, 1000, 0.3)])
def test_the_iterative_fill_comes_close_to_the_noise(n, p, hidden):
    assert error(fill_iterative, *planted(n, p, 0.3, hidden)) < 0.3 * 1.4


def test_on_noise_it_does_little_worse_than_the_mean():
    truth, X = planted(80, 20, noise=100)
    assert error(fill_iterative, truth, X) < 1.05 * error(fill_means, truth, X)


def test_units_and_order_do_not_matter_and_known_values_stay():
    _, X = planted(60, 10, 0.3)
    X.flags.writeable = False
    filled, units = fill_iterative(X), np.logspace(-4, 5, 10)
    assert_array_equal(filled[~np.isnan(X)], X[~np.isnan(X)])
    assert_allclose(fill_iterative(X[::-1] * units + 7)[::-1], filled * units + 7, rtol=1e-8)


@pytest.mark.parametrize("shape", [(30, 8), (8, 30)])
def test_denoising_is_the_papers_formula(shape):
    centred = planted(*shape, 0.5)[0]
    centred -= centred.mean(axis=0)
    u, d, vt = np.linalg.svd(centred, full_matrices=False)
    noise = np.mean(d[2 : shape[0] - 1] ** 2)
    assert_allclose(denoise(centred, 2), u[:, :2] * (d[:2] - noise / d[:2]) @ vt[:2])


@pytest.mark.parametrize(
    ("X", "expected"),
    [
        ([[1], [GAP], [3]], 2),
        ([[1, GAP], [2, 5]], 5),
        ([[0.1, 1], [0.1, 2], [0.1, 4], [GAP, 3]], 0.1),
        ([[1, 2], [1, 2], [1, GAP]], 2),
    ],
)
def test_with_nothing_to_predict_from_it_gives_the_mean(X, expected):
    assert fill_iterative(X)[np.isnan(X)] == pytest.approx([expected])


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="column 1"):
        fill_iterative([[1, GAP], [2, GAP]])
    with pytest.raises(ValueError, match="infinite"):
        fill_means([[1, np.inf], [2, GAP]])
    with pytest.raises(ValueError, match="one label for each"):
        fill_group_means([[1], [GAP]], ["a"])
