"""A streamed file gives what a loaded one does."""

import io
import socket
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

import eigenreport
from eigenreport import Context, ReportError
from eigenreport.decomposition import decompose
from eigenreport.numerics.matrices import dense
from eigenreport.numerics.streamed import Streamed
from eigenreport.options import TableOptions
from eigenreport.readers import read_table
from eigenreport.readers.limits import LIMITS

h5py = pytest.importorskip("h5py")


def parts(path, **options):
    return decompose(Context(path.parent), TableOptions(data=path, **options))


def assert_same_parts(whole, part):
    assert isinstance(part.read.values, Streamed)
    assert not isinstance(whole.read.values, Streamed)
    assert part.data.summary == whole.data.summary
    assert part.signal.count == whole.signal.count > 0
    assert_allclose(dense(part.data.values), dense(whole.data.values), rtol=1e-12)
    assert_allclose(part.scores, whole.scores, atol=1e-8)


def message(path, **options):
    with pytest.raises(ReportError) as caught:
        parts(path, **options)
    return str(caught.value)


@pytest.mark.parametrize("layout", ["csr", "csc", "dense"])
@pytest.mark.parametrize(
    ("kind", "how"), [("h5ad", {}), ("h5ad", {"compression": "gzip"}), ("zarr", {})]
)
@pytest.mark.parametrize("layer", [None, "logged"])
def test_each_way_of_storing(atlas, streamed, layout, kind, how, layer):
    path = atlas(layout, kind, **how)
    whole, part = streamed(lambda: parts(path, layer=layer))
    assert len(part.read.values.blocks) > 1
    assert part.data.transformed.method == ("none" if layer else "library-size")
    assert_same_parts(whole, part)


@pytest.mark.parametrize("layout", ["csr", "dense"])
@pytest.mark.parametrize(
    "options",
    [
        {"transform": "log"},
        {"transform": "log-ratio"},
        {"scale": True},
        {"drop": ("cell0", "cell399"), "exclude": ("ENSG00000000003",)},
        {"label": ("ENSG00000000005",)},
    ],
    ids=str,
)
def test_options(atlas, streamed, layout, options):
    path = atlas(layout)
    assert_same_parts(*streamed(lambda: parts(path, **options)))


@pytest.mark.parametrize(
    ("analysis", "options"),
    [
        ("pca", {"variable": 50, "supplementary": ["cell3", "ENSG00000000009"]}),
        ("trajectory", {"variable": 50, "time": "day"}),
        ("trajectory", {"embedding": "X_bend"}),
    ],
)
def test_whole_reports(atlas, streamed, assert_same_report, analysis, options):
    path = atlas()
    whole, part = streamed(lambda: eigenreport.report(path, analysis, **options))
    assert whole.values["n_features"] == options.get("variable", 85)
    assert_same_report(whole, part)


def test_a_dense_file_with_gaps_is_loaded_and_filled(atlas, streamed, counts):
    values = np.log1p(counts)
    values[5, 1] = np.nan
    path = atlas("dense", values=values)
    whole, part = streamed(lambda: parts(path))
    assert part.data.summary["n_filled"] == 1
    assert_same_parts(whole, part)


def test_a_dense_file_past_the_limit_sheds_its_zeros(atlas, small_blocks, counts, monkeypatch):
    values = counts * (counts > 1)
    whole = parts(atlas("csr", values=values))
    monkeypatch.setitem(LIMITS, "values", 10_000)
    part = parts(atlas("dense", values=values))
    assert sparse.issparse(part.read.values.load())
    assert_same_parts(whole, part)


@pytest.fixture
def always(small_blocks, monkeypatch):
    monkeypatch.setattr("eigenreport.readers.streaming.choice.MOST_LOADED", 0)


@pytest.mark.parametrize("layout", ["csr", "dense"])
@pytest.mark.parametrize(("value", "word"), [(np.inf, "infinite"), (-1, "negative")])
def test_a_bad_value_is_named(atlas, always, counts, layout, value, word):
    values = counts.copy()
    values[333, 12] = value
    found = message(atlas(layout, values=values), transform="log")
    assert f"sample 'cell333', feature 'ENSG00000000012' is {word}" in found


@pytest.mark.parametrize("layout", ["csr", "csc"])
@pytest.mark.parametrize(("part", "value"), [("indices", 10**6), ("indices", -1), ("indptr", 0)])
def test_damage_in_a_late_block(atlas, always, layout, part, value):
    with h5py.File(path := atlas(layout), "r+") as file:
        file["X"][part][-2] = value
    assert "damaged" in message(path)


@pytest.mark.parametrize(
    ("place", "shape"),
    [("X", (10**8, 90)), ("X", (10**6, 10**6)), ("X", (400, 10**7)), ("obs/day", (10**10,))],
)
def test_a_size_that_is_only_declared_is_refused(atlas, place, shape):
    with h5py.File(path := atlas("dense"), "r+") as file:
        del file[place]
        file.create_dataset(place, shape, "f4", chunks=True)
    assert "is too large" in message(path)


def test_an_embedding_is_read_only_if_it_is_asked_for(atlas):
    with h5py.File(path := atlas(), "r+") as file:
        file.create_dataset("obsm/X_vast", (400, 10**8), "f4", chunks=True)
    data = read_table(TableOptions(data=path))
    assert data.embedding("X_bend").shape == (400, 2)
    with pytest.raises(ReportError, match="is too large"):
        data.embedding("X_vast")


@pytest.mark.parametrize("kind", ["h5ad", "zarr"])
def test_the_default_binds_and_connects_no_socket(atlas, always, monkeypatch, kind):
    path, used = atlas("csc", kind), []
    for method in ("bind", "connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, method, lambda _, *address: used.append(address))
    assert isinstance(parts(path).data.values, Streamed)
    assert not used


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_a_bar(atlas, always, monkeypatch, is_terminal):
    path, screen = atlas(), io.StringIO()
    monkeypatch.setattr(screen, "isatty", lambda: is_terminal, raising=False)
    monkeypatch.setattr(sys, "stderr", screen)
    parts(path)
    assert ("cells.h5ad, pass 2" in screen.getvalue()) == is_terminal
    assert "\n" not in screen.getvalue()


def test_without_dask(atlas, always, monkeypatch):
    path = atlas()
    monkeypatch.setitem(sys.modules, "dask", None)
    assert "preparation.loaded_whole" in [note.kind for note in parts(path).data.notes]
    assert "the extra 'dask'" in message(path, scheduler="tcp://127.0.0.1:1")


@pytest.mark.parametrize("kind", ["h5ad", "zarr"])
def test_a_small_file_imports_no_dask(atlas, kind):
    code = "import sys, eigenreport; eigenreport.report(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, atlas(kind=kind)], text=True)
    assert not {"dask", "distributed", "anndata"} & set(loaded.split())
