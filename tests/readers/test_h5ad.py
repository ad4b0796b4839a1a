"""AnnData files."""

import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from eigenreport.model.inputs import InMemory
from eigenreport.readers.limits import LIMITS

h5py = pytest.importorskip("h5py")
anndata = pytest.importorskip("anndata")
# anndata sets an option that newer versions of pandas deprecate.
pytestmark = pytest.mark.filterwarnings("ignore:The 'future.infer_string' option")

COUNTS = np.array([[0, 5, 1], [3, 0, 0], [0, 0, 9]])


@pytest.fixture
def save(tmp_path):
    def save(matrix):
        obs = pd.DataFrame(
            {
                "type": pd.Categorical(["T", None, "B"]),
                "cluster": pd.Categorical([1, 2, 1]),
                "reads": pd.array([7, None, 9], dtype="Int64"),
                "kept": [True, False, True],
            },
            index=["c1", "c2", "c3"],
        )
        cells = anndata.AnnData(matrix, obs, pd.DataFrame(index=["u", "v", "w"]))
        with anndata.settings.override(allow_write_nullable_strings=True):
            cells.write_h5ad(tmp_path / "cells.h5ad", compression="gzip")
        return tmp_path / "cells.h5ad"

    return save


@pytest.mark.parametrize("layout", [sparse.csr_matrix, sparse.csc_matrix])
def test_sparse_stays_sparse(read, save, layout):
    data = read(save(layout(COUNTS, dtype=np.int16)))
    assert isinstance(data.values, sparse.csr_array)
    assert (data.kind, data.values.dtype) == ("counts", np.float32)
    assert_array_equal(data.values.toarray(), COUNTS)
    assert data.metadata.fillna(-1).to_dict("list") == {
        "type": ["T", -1, "B"],
        "cluster": ["1", "2", "1"],
        "reads": [7, -1, 9],
        "kept": ["True", "False", "True"],
    }


def test_dense_logs_are_expression(read, save):
    data = read(save(np.log1p(COUNTS, dtype=np.float32)))
    assert (data.kind, data.values.dtype) == ("expression", np.float64)


def test_options_apply(read, refusal, save):
    path = save(sparse.csr_matrix(COUNTS))
    data = read(path, "id,diet\nc3,p\nc1,q\nc2,q\n", group="v", exclude=("u", "type"))
    assert list(data.features) == ["w"]
    assert list(data.metadata["v"]) == [5, 0, 0]
    assert list(data.metadata["diet"]) == ["q", "q", "p"]
    assert "--samples" in refusal(path, samples="columns")


@pytest.mark.parametrize("layout", [np.asarray, sparse.csr_matrix])
def test_infinity_is_named(refusal, save, layout):
    path = save(layout(np.where(COUNTS == 9, np.inf, COUNTS)))
    assert "cells.h5ad, row 'c3', column 'w': inf" in refusal(path)


def test_faulty_files(refusal, save):
    assert "lacks X" in refusal(save(None))
    path = save(sparse.csr_matrix(COUNTS))
    with h5py.File(path, "r+") as file:
        file["X/indices"][0] = 99
    assert "damaged" in refusal(path)


def test_an_index_that_runs_backwards(refusal):
    matrix = sparse.csr_array(COUNTS)
    matrix.indptr[-1] = -5
    assert "damaged" in refusal(InMemory("cells", anndata.AnnData(matrix)))


def test_too_many_values(refusal, save, monkeypatch):
    path = save(sparse.csr_matrix(COUNTS))
    monkeypatch.setitem(LIMITS, "values", 3)
    monkeypatch.setitem(sys.modules, "dask", None)
    assert "too large to load" in refusal(path)
    assert "the extra 'dask'" in refusal(path)


def test_without_h5py_the_message_says_what_to_install(refusal, save, monkeypatch):
    path = save(COUNTS)
    monkeypatch.setitem(sys.modules, "h5py", None)
    assert "pip install h5py" in refusal(path)


def test_layers_embeddings_orders_and_symbols(read, refusal, tmp_path):
    stage = pd.Categorical(["late", "early", "late"], ["early", "late"], ordered=True)
    obs = pd.DataFrame({"stage": stage}, ["c1", "c2", "c3"])
    var = pd.DataFrame({"gene_symbols": ["Actb", "Cd4", "Ids"]}, ["u", "v", "w"])
    cells = anndata.AnnData(
        COUNTS / 2, obs, var, {"title": "Gut"}, obsm={"X_pca": np.eye(3)}, layers={"counts": COUNTS}
    )
    with anndata.settings.override(allow_write_nullable_strings=True):
        cells.write_h5ad(path := tmp_path / "cells.h5ad")
    for given in (path, InMemory("cells", cells)):
        data = read(given, layer="counts")
        assert (data.kind, data.title, data.feature_labels["w"]) == ("counts", "Gut", "Ids")
        assert data.metadata["stage"].min() == "early"
        assert_array_equal(data.embedding("X_pca"), np.eye(3))
        assert_array_equal(read(given).values, COUNTS / 2)
        assert "Did you mean 'counts'?" in refusal(given, layer="count")


@pytest.mark.skipif(not hasattr(anndata, "WriteCompat"), reason="needs anndata 0.14")
@pytest.mark.parametrize("kind", ["h5ad", "zarr"])
def test_members_that_are_stored_by_number(read, tmp_path, kind):
    if kind == "zarr":
        pytest.importorskip("zarr")
    layers = {"doubled": COUNTS * 2, "counts": COUNTS}
    cells = anndata.AnnData(
        COUNTS / 2, uns={"title": "Gut"}, obsm={"X_pca": np.eye(3)}, layers=layers
    )
    getattr(cells, f"write_{kind}")(path := tmp_path / f"cells.{kind}", compat="0.14")
    data = read(path, layer="counts")
    assert data.title == "Gut"
    assert_array_equal(data.values, COUNTS)
    assert_array_equal(data.embedding("X_pca"), np.eye(3))
