import json
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.io import loadmat
from sklearn.decomposition import PCA as ScikitPCA

from eigenreport import pca

R = json.loads((Path(__file__).parent / "oracles/pca.json").read_text())
SHAPES = [(50, 8), (8, 50), (12, 12), (2, 3), (5, 1), (3000, 40)]


def table(n, p, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(n, p)) * random.uniform(1, 4, p) + random.normal(size=p)


def low_rank(n, p, rank):
    return table(n, rank) @ table(rank, p, seed=1)


def sparse_table(n, p, density):
    return sparse.csr_array(table(n, p) * (np.random.default_rng(1).random((n, p)) < density))


@pytest.mark.parametrize("shape", SHAPES)
def test_agrees_with_scikit_learn_signs_included(shape):
    X = table(*shape)
    fit = pca(X)
    peer = ScikitPCA(min(shape[0] - 1, shape[1]), svd_solver="full")
    assert_allclose(fit.scores, peer.fit_transform(X), atol=1e-8)
    assert_allclose(fit.components, peer.components_, atol=1e-9)
    assert_allclose(fit.explained_variance, peer.explained_variance_, rtol=1e-9)
    assert_allclose(fit.explained_variance_ratio, peer.explained_variance_ratio_, rtol=1e-9)


@pytest.mark.parametrize("case", ["arrests", "arrests_scaled", "cars_scaled"])
def test_agrees_with_prcomp_and_factominer(case):
    r = R[case]
    fit = pca(r["values"], scale=r["scale"])
    rotation = np.array(r["rotation"])
    signs = np.sign([column[np.abs(column).argmax()] for column in rotation.T])  # our stated rule
    assert_allclose(fit.explained_variance, r["variance"], rtol=1e-10)
    assert_allclose(fit.components.T, rotation * signs, atol=1e-10)
    assert_allclose(fit.scores, r["scores"] * signs, atol=1e-9)
    assert_allclose(fit.contributions, r["contributions"], atol=1e-8)
    assert_allclose(fit.cos2, r["cos2"], atol=1e-10)


def test_the_faces_span_199_directions(root):
    fit = pca(loadmat(root / "data/faces.mat")["faces"])
    assert fit.n_components == 199
    assert_allclose(fit.explained_variance_ratio[:3], [0.21776926, 0.14368717, 0.08114045], 1e-7)


@pytest.mark.parametrize("shape", [(5000, 20), (20, 500)])
def test_a_large_offset_costs_no_accuracy(shape):
    X = table(*shape) + 1e8
    exact = X - 1e8
    truth = np.linalg.svd(exact - exact.mean(axis=0), compute_uv=False) ** 2 / (len(X) - 1)
    found = pca(X).explained_variance
    assert_allclose(found, truth[: min(shape[0] - 1, shape[1])], rtol=0, atol=1e-12 * truth[0])


@pytest.mark.parametrize("shape", [(2000, 30), (30, 2000), (60, 60), (6, 5)])
@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("spoil", [np.asarray, np.float32, lambda X: X + 1e8])
def test_rounding_error_is_not_a_component(shape, scale, spoil):
    X = spoil(low_rank(*shape, rank=3))
    assert pca(X, scale=scale).n_components == 3
    assert pca(X, 5, scale=scale).n_components == 3


@pytest.mark.parametrize("shape", [(200, 6), (7, 200)])
def test_tiny_components_are_found_accurately(shape):
    n, p = shape
    left = np.linalg.qr(table(n, 6) - table(n, 6).mean(axis=0))[0]
    right = np.linalg.qr(table(p, 6, seed=1))[0]
    singular_values = np.logspace(0, -10, 6)
    fit = pca(left * singular_values @ right.T)
    assert_allclose(fit.explained_variance, singular_values**2 / (n - 1), rtol=1e-4)
    assert_allclose(fit.components @ fit.components.T, np.eye(6), atol=1e-12)


def test_a_few_components_of_a_large_table():
    X = table(1200, 1050)
    few, many = pca(X, 5), pca(X, 300)
    assert_allclose(few.components, many.components[:5], atol=1e-9)
    assert_allclose(few.explained_variance_ratio, many.explained_variance_ratio[:5])


@pytest.mark.parametrize("seed", range(10))
def test_tied_loadings_keep_their_signs_in_any_row_order(seed):
    X = table(30, 2) @ [[1, -2], [0, 1]]
    X = np.random.default_rng(seed).permutation(X)
    for matrix in (X, sparse.csr_array(X)):
        found = pca(matrix, 2, scale=True).components
        assert_allclose(found, np.array([[1, -1], [1, 1]]) / np.sqrt(2))


@pytest.mark.parametrize(
    ("shape", "density", "count"),
    [((300, 40), 0.2, 5), ((40, 300), 0.2, 5), ((900, 400), 0.005, 5), ((9, 30), 0.5, 8)],
)
@pytest.mark.parametrize("scale", [False, True])
def test_sparse_agrees_with_dense(shape, density, count, scale):
    X = sparse_table(*shape, density)
    fit, dense = pca(sparse.coo_matrix(X), count, scale), pca(X.toarray(), count, scale)
    assert_allclose(fit.explained_variance_ratio, dense.explained_variance_ratio, rtol=1e-10)
    assert_allclose(fit.scores, dense.scores, atol=1e-8)
    assert_allclose(fit.transform(X[:3]), dense.scores[:3], atol=1e-8)


def test_sparse_rank_is_not_exceeded():
    X = sparse.hstack([sparse_table(20, 3, 0.5)] * 20)
    assert pca(X, 6).n_components == 3


def test_repeated_sparse_entries_add_up_and_stay_as_given():
    X = sparse.csr_array(([1.0, 2, 5, 4], [0, 0, 1, 0], [0, 2, 3, 4]), shape=(3, 2))
    assert_allclose(pca(X, 2).scores, pca([[3, 0], [0, 5], [4, 0]]).scores)
    assert X.nnz == 4


def test_sparse_is_never_made_dense():
    X = sparse.random_array((20_000, 3_000), density=0.001, format="csr", random_state=0)
    tracemalloc.start()
    pca(X, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000 * 3_000 * 8 / 20


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("scale", [False, True])
def test_round_trip_leaves_the_input_alone(shape, scale):
    X = table(*shape)
    X.flags.writeable = False
    fit = pca(X, scale=scale)
    assert_allclose(fit.transform(X), fit.scores, atol=1e-12)
    assert_allclose(fit.inverse_transform(fit.scores), X, atol=1e-9)


def test_the_leading_scores_lose_exactly_the_other_variance():
    X = table(40, 6)
    fit = pca(X)
    lost = np.sum((X - fit.inverse_transform(fit.scores[:, :2])) ** 2) / 39
    assert lost == pytest.approx(fit.explained_variance[2:].sum())


def test_a_constant_feature_has_no_part_in_a_scaled_fit():
    X = np.column_stack([table(30, 3), np.full(30, 0.1)])
    fit = pca(X, scale=True)
    assert fit.total_variance == pytest.approx(3)
    assert_array_equal(fit.cos2[3], [0, 0, 0])


def test_labels_are_kept_and_matched():
    frame = pd.DataFrame(table(5, 3), list("vwxyz"), list("abc"))
    fit = pca(frame, scale=True)
    assert list(fit.scores.index) == list("vwxyz")
    assert list(fit.scores.columns) == list(fit.components.index) == ["PC1", "PC2", "PC3"]
    assert list(fit.cos2.index) == list(fit.contributions.index) == list("abc")
    assert "5 samples × 3 features" in repr(fit)
    pd.testing.assert_frame_equal(fit.transform(frame[["c", "a", "b"]]), fit.scores)
    pd.testing.assert_frame_equal(fit.inverse_transform(fit.scores[["PC3", "PC1", "PC2"]]), frame)
    with pytest.raises(ValueError, match="'c'"):
        fit.transform(frame[["a", "b"]])


@pytest.mark.parametrize(
    ("X", "count", "message"),
    [
        ([1, 2, 3], None, "samples × features"),
        ([[1, 2]], None, "at least 2 samples"),
        ([[1, 2], [3, np.nan]], None, "missing or infinite"),
        ([[np.inf, 2], [3, 4]], None, "missing or infinite"),
        (pd.DataFrame({"a": [1, None], "b": [1, 2]}, dtype="Int64"), None, "real numbers|missing"),
        (np.ma.masked_equal([[1, 2], [3, 4]], 4), None, "masked"),
        ([[1e200, 2], [3, 4]], None, "too large"),
        ([["a", "b"], ["c", "d"]], None, "real numbers"),
        ([[1j, 2], [3, 4]], None, "real numbers"),
        (np.full((4, 3), 0.1), None, "no variance"),
        (np.eye(3), 0, "from 1 to 3"),
        (np.eye(3), 4, "from 1 to 3"),
        (np.eye(3), 0.9, "whole number"),
        (sparse.eye_array(3), None, "needs n_components"),
    ],
)
def test_bad_input_is_named(X, count, message):
    with pytest.raises(ValueError, match=message):
        pca(X, count)


def test_new_data_must_fit():
    fit = pca(table(10, 3), 2)
    with pytest.raises(ValueError, match="4 features"):
        fit.transform(table(2, 4))
    with pytest.raises(ValueError, match="at most 2"):
        fit.inverse_transform(table(2, 3))


def test_a_plain_array_loads_neither_pandas_nor_scipy():
    code = "import sys, eigenreport; eigenreport.pca([[1, 2], [3, 5]]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "pandas", "scipy"} & set(loaded) == {"numpy"}


@pytest.mark.parametrize("offset", [0, 9, 11, 1e4])
def test_an_offset_on_either_side_of_the_quick_path_costs_no_accuracy_and_no_rank(offset):
    X = np.random.default_rng(0).normal(size=(5000, 30))
    truth = np.linalg.svd(X - X.mean(axis=0), compute_uv=False) ** 2 / 4999
    assert pca(X + offset).explained_variance == pytest.approx(truth, rel=1e-11)
    assert pca(np.hstack([X, X[:, :1]]) + offset).n_components == 30


def test_first_rows_that_hide_an_offset_cost_no_accuracy():
    X = table(200_000, 3) + 1e3
    X[0] = 0
    truth = np.linalg.svd(X - X.mean(axis=0), compute_uv=False) ** 2 / (len(X) - 1)
    assert_allclose(pca(X).explained_variance, truth, rtol=0, atol=1e-13 * truth[0])
