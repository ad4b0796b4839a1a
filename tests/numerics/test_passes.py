"""Passes over blocks of rows, in memory and through Dask, against NumPy on the whole table."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from threadpoolctl import threadpool_limits

from eigenreport import pca
from eigenreport.numerics import passes, solvers
from eigenreport.numerics.census import census
from eigenreport.numerics.matrices import dense
from eigenreport.numerics.moments import column_moments, group_sums
from eigenreport.numerics.passes import as_matrix, rows_of
from eigenreport.numerics.pca import quick_pca

da = pytest.importorskip("dask.array")


def table(n=300, p=40, density=0.3, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(n, 3)) @ random.normal(size=(3, p)) + random.normal(size=(n, p))
    return X * (random.random((n, p)) < density)


def chunked(X, layout=np.asarray):
    return da.from_array(X, chunks=(70, X.shape[1] * 2 // 3)).map_blocks(
        layout, meta=layout(X[:0, :0])
    )


FORMS = {
    "array": np.asarray,
    "csr": sparse.csr_array,
    "dense chunks": chunked,
    "csr chunks": lambda X: chunked(X, layout=sparse.csr_matrix),
    "csc chunks": lambda X: chunked(X, layout=sparse.csc_array),
}
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


@pytest.fixture(autouse=True)
def tiny_blocks_in_threads(monkeypatch):
    for name in ("BLOCK_CELLS", "SPARSE_BLOCK", "FEWEST_FOR_THREADS"):
        monkeypatch.setattr(passes, name, 100)


def assert_is_the_svd(fit, X, atol=1e-8):
    left, values, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    k = fit.n_components
    assert_allclose(fit.explained_variance, values[:k] ** 2 / (len(X) - 1), rtol=atol)
    assert_allclose(np.abs(fit.scores), np.abs(left * values)[:, :k], atol=atol * values[0])


@every_form
@pytest.mark.parametrize("scale", [False, True])
def test_pca(form, scale):
    X = table()
    fit = pca(form(X), 6, scale)
    assert_is_the_svd(fit, X / X.std(axis=0, ddof=1) if scale else X)
    assert_allclose(fit.transform(form(X)), fit.scores, atol=1e-10)


@every_form
@pytest.mark.parametrize("shape", [(300, 200), (30, 400)])
def test_a_table_too_wide_for_its_covariances(form, shape, monkeypatch):
    monkeypatch.setattr(solvers, "WIDEST_STREAMED_GRAM", 10)
    X = table(*shape)
    assert_is_the_svd(pca(form(X), 5), X)


def test_a_very_sparse_table_by_panels():
    X = table(2500, 300, density=0.1)
    assert_is_the_svd(pca(sparse.csr_array(X), 4), X)


def test_a_dask_array_is_exact_at_a_large_offset_and_knows_its_rank():
    X = table(density=1) + 1e8
    assert_is_the_svd(pca(chunked(X)), X - 1e8)
    assert pca(chunked(np.hstack([X, X]) - 1e8)).n_components == 40


def test_chunks_of_unknown_or_no_height():
    X = table()
    array = chunked(X)
    assert_is_the_svd(pca(array[da.arange(300, chunks=70) > 100], 3), X[101:])


@pytest.mark.parametrize(
    ("array", "words"),
    [
        (lambda: da.ones(5), "samples × features"),
        (lambda: da.ones((5, 3)), "no variance"),
        (lambda: da.ones((0, 3)), "at least 2 samples"),
        (lambda: da.ones((5, 3), dtype=complex), "real numbers"),
        (lambda: chunked(np.where(table() > 5, np.nan, table())), "missing or infinite"),
        (lambda: chunked(table(), layout=sparse.csr_array), "needs n_components"),
    ],
)
def test_a_bad_dask_array_is_named(array, words):
    with pytest.raises(ValueError, match=words):
        pca(array())


@every_form
def test_moments_of_columns_near_and_far(form):
    X = np.column_stack([table(), np.full(300, 0.1), table(p=1, density=1) + 1e9])
    mean, variance = column_moments(as_matrix(form(X)))
    assert_allclose(mean, X.mean(axis=0))
    assert_allclose(variance, (X - X[0]).var(axis=0, ddof=1), rtol=1e-12)


@every_form
def test_census(form):
    X = table()
    X[200, 3] = np.nan
    found = census(as_matrix(form(X)))
    assert_allclose(found.row_totals, np.nansum(X, axis=1))
    assert_allclose(found.column_totals, np.nansum(X, axis=0))
    assert_array_equal(found.row_detections, (X > 0).sum(axis=1))
    assert_array_equal(found.column_detections, (X > 0).sum(axis=0))
    assert (found.n_negative, found.n_gaps, found.n_infinite) == ((X < 0).sum(), 1, 0)


@every_form
@pytest.mark.parametrize("n_groups", [3, 50])
def test_rows_columns_and_sums(form, n_groups):
    X, matrix = table(), as_matrix(form(table()))
    members = np.arange(300)[:, None] % n_groups == np.arange(n_groups)
    assert_allclose(group_sums(matrix, sparse.csr_array(members, dtype=float)), members.T @ X)
    assert_array_equal(dense(rows_of(matrix, [299, 4, 4, 70])), X[[299, 4, 4, 70]])
    assert_array_equal(dense(matrix[X[:, 0] > 0][:, [5, 2]]), X[X[:, 0] > 0][:, [5, 2]])
    for axis in (0, 1):
        assert_allclose(matrix.sum(axis=axis), X.sum(axis=axis))


def test_moments_are_not_found_twice():
    matrix = as_matrix(chunked(X := table()))
    column_moments(matrix)
    object.__setattr__(matrix, "runner", None)
    assert_allclose(column_moments(matrix[:, [7, 1]])[0], X[:, [7, 1]].mean(axis=0))


def test_the_number_of_threads_changes_no_digit():
    X, fits = sparse.csr_array(table(20_000)), []
    for threads in (1, 2):
        with threadpool_limits(threads):
            fits.append(column_moments(X))
    assert_array_equal(*fits)


@every_form
@pytest.mark.parametrize(
    ("spoil", "tolerance"),
    [
        (lambda X: X, 1e-5),
        (lambda X: X + 1e6, 1e-8),
        (lambda X: X * 1e25, 1e-8),
        (lambda X: X * np.geomspace(1e-12, 1, 40) ** 0.5, 1e-5),
    ],
)
def test_single_precision_is_used_only_where_it_is_enough(form, spoil, tolerance, monkeypatch):
    monkeypatch.setitem(quick_pca.__globals__, "FEWEST_FLOPS_FOR_SINGLE", 0)
    X = spoil(table())
    fit = quick_pca(as_matrix(form(X)), 20)
    assert_allclose(fit.explained_variance, pca(X, 20).explained_variance, rtol=tolerance)
    assert_allclose(fit.components @ fit.components.T, np.eye(20), atol=1e-12)
