"""Small atlases, and blocks so small that there are many of them."""

import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

LAYOUTS = {"csr": sparse.csr_matrix, "csc": sparse.csc_matrix, "dense": np.asarray}


@pytest.fixture(scope="session")
def counts():
    """Cells along a path. One has no reads, and some genes have next to none."""
    random = np.random.default_rng(0)
    time, peaks = np.linspace(0, 1, 400), random.random(90)
    rates = 0.1 + 3 * np.exp(-(((time[:, None] - peaks) / 0.2) ** 2))
    rates[:, ::20], rates[7] = 0.002, 0
    return random.poisson(rates).astype(np.float32)


@pytest.fixture
def atlas(tmp_path, counts):
    anndata = pytest.importorskip("anndata")

    def save(layout="csr", kind="h5ad", values=counts, **how):
        n, p = values.shape
        obs = pd.DataFrame({"day": np.arange(n) * 4 // n}, [f"cell{i}" for i in range(n)])
        obs["donor"] = pd.Categorical(np.resize(["ann", "bo", "cy"], n))
        var = pd.DataFrame(index=[f"ENSG{g:011}" for g in range(p)])
        with warnings.catch_warnings(action="ignore"):  # anndata's, of its own coming changes
            cells = anndata.AnnData(LAYOUTS[layout](values), obs, var)
            cells.layers["logged"] = LAYOUTS[layout](np.log1p(np.abs(values)))
            cells.obsm["X_bend"] = np.c_[np.cos(np.arange(n) / 200), np.sin(np.arange(n) / 200)]
            with anndata.settings.override(allow_write_nullable_strings=True):
                getattr(cells, f"write_{kind}")(path := tmp_path / f"cells.{kind}", **how)
        return path

    return save


@pytest.fixture
def small_blocks(monkeypatch):
    """The table also stays streamed to the end, as a large one does."""
    pytest.importorskip("dask")
    monkeypatch.setattr("eigenreport.readers.streaming.blocks.BLOCK_VALUES", 4_000)
    monkeypatch.setattr("eigenreport.readers.streaming.blocks.SLAB_VALUES", 6_000)
    monkeypatch.setattr("eigenreport.decomposition.MOST_DENSE_CELLS", 0)


@pytest.fixture
def streamed(small_blocks, monkeypatch):
    """Calls a function twice: with files loaded whole, and with them streamed."""

    def both(call):
        whole = call()
        with monkeypatch.context() as patch:
            patch.setattr("eigenreport.readers.streaming.choice.MOST_LOADED", 0)
            return whole, call()

    return both


@pytest.fixture(scope="session")
def assert_same_report():
    def check(first, second):
        assert first.tables.keys() == second.tables.keys()
        is_path = "pseudotime" in first.tables
        for name in ("variance", "scores", "loadings") if is_path else first.tables:
            both = (report.tables[name].sort_index() for report in (first, second))
            pd.testing.assert_frame_equal(*both, atol=1e-8, obj=name)
        if is_path:  # the last digit decides between samples that tie, and the curve feels that
            one, other = (report.tables["pseudotime"].pseudotime for report in (first, second))
            assert (one - other).abs().max() < 1e-3 * one.max()
        assert [it.kind for it in first.findings] == [it.kind for it in second.findings]

    return check
