"""Passes on a cluster of two processes, on this machine's loopback."""

import gc
import os
import socket
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import eigenreport
from eigenreport import ReportError
from eigenreport.numerics.matrices import dense
from eigenreport.options import TableOptions
from eigenreport.pipeline.running.export import published_options
from eigenreport.readers import read_table

distributed = pytest.importorskip("distributed")
CLUSTER = "eigenreport.readers.streaming.cluster"


def start(n_workers):
    return distributed.LocalCluster(
        n_workers=n_workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=60,
    )


@pytest.fixture(scope="module")
def client():
    with start(2) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client
        wait_until_left_alone(client)


def wait_until_left_alone(client):
    """No task and no connection of ours may outlive its table, even after an error."""
    scheduler, deadline = client.cluster.scheduler, time.monotonic() + 20
    while scheduler.tasks or set(scheduler.clients) != {"fire-and-forget", client.id}:
        assert time.monotonic() < deadline
        gc.collect()
        time.sleep(0.1)


def values_on(address, path):
    return read_table(TableOptions(data=path, scheduler=address)).values


@pytest.mark.parametrize(
    ("analysis", "layout", "kind"),
    [("pca", "csr", "h5ad"), ("pca", "csc", "zarr"), ("trajectory", "dense", "h5ad")],
)
def test_results_equal_those_in_memory(
    client, atlas, small_blocks, assert_same_report, analysis, layout, kind
):
    path = atlas(layout, kind)
    with distributed.get_task_stream(client) as stream:
        found = eigenreport.report(path, analysis, variable=50, scheduler=client.scheduler.address)
    assert len({task["worker"] for task in stream.data}) == 2
    assert_same_report(eigenreport.report(path, analysis, variable=50), found)


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_worker_killed_midway_costs_only_time(client, atlas, small_blocks, tmp_path):
    table = values_on(client.scheduler.address, atlas(compression="gzip")).kept()
    undisturbed, last_words = eigenreport.pca(table, 5), tmp_path / "killed"

    def die_once(block, rows):
        if 200 in rows and not last_words.exists():
            last_words.touch()
            os._exit(1)  # with the stored blocks and the sums that it holds
        return block

    fit = eigenreport.pca(table.map(die_once, np.arange(400)), 5)
    assert last_words.exists()
    assert_array_equal(fit.scores, undisturbed.scores)
    client.wait_for_workers(2)


def test_a_dask_array_uses_the_callers_client(client, counts):
    array = pytest.importorskip("dask.array").from_array(counts, chunks=(90, 40))
    with client.as_current(), distributed.get_task_stream(client) as stream:
        fit = eigenreport.pca(array, 3)
    assert stream.data
    assert_allclose(fit.scores, eigenreport.pca(counts, 3).scores, atol=1e-9)


def test_the_address_is_not_published():
    options = TableOptions(data=Path("cells.h5ad"), scheduler="tcp://127.0.0.1:8786")
    assert published_options(options)["scheduler"] == "(1 withheld)"


def test_damage_is_named_from_a_worker(client, atlas, small_blocks):
    with pytest.importorskip("h5py").File(path := atlas(), "r+") as file:
        file["X/indices"][-1] = 10**6
    with pytest.raises(ReportError, match="damaged"):
        values_on(client.scheduler.address, path)


def test_workers_that_lack_eigenreport(client, atlas):
    def hide():
        sys.modules["hidden"] = sys.modules.get("eigenreport")
        sys.modules["eigenreport"] = None

    def restore():
        del sys.modules["eigenreport"]
        if package := sys.modules.pop("hidden"):
            sys.modules["eigenreport"] = package

    wait_until_left_alone(client)  # a task that a worker cannot unpack would end it
    client.run(hide)
    try:
        with pytest.raises(ReportError, match=r"lacks eigenreport .* on tcp://127"):
            values_on(client.scheduler.address, atlas())
    finally:
        client.run(restore)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a path that differs between processes")
def test_workers_that_cannot_see_the_file(client, atlas, monkeypatch):
    client.run(os.chdir, "/")
    monkeypatch.chdir(atlas().parent)
    with pytest.raises(ReportError, match=r"cannot see .*cells\.h5ad"):
        values_on(client.scheduler.address, Path("/proc/self/cwd/cells.h5ad"))


def test_a_scheduler_that_does_not_answer(atlas, monkeypatch):
    monkeypatch.setattr(f"{CLUSTER}.SECONDS_FOR_THE_SCHEDULER", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{silent.getsockname()[1]}", "nonsense://127.0.0.1"):
            with pytest.raises(ReportError, match="No Dask scheduler answers at"):
                values_on(address, atlas())


def test_a_scheduler_with_no_workers(atlas, monkeypatch):
    monkeypatch.setattr(f"{CLUSTER}.SECONDS_FOR_A_WORKER", 0.2)
    with start(0) as cluster, pytest.raises(ReportError, match="has no workers"):
        values_on(cluster.scheduler_address, atlas())


def test_a_scheduler_that_goes_away(atlas, monkeypatch):
    monkeypatch.setattr(f"{CLUSTER}.SECONDS_FOR_THE_SCHEDULER", 2)
    with start(1) as cluster:
        table = values_on(cluster.scheduler_address, atlas())
    with pytest.raises(ReportError, match="no longer answers"):
        dense(table)


def test_only_anndata_files_go_to_a_cluster(client, tmp_path):
    (path := tmp_path / "table.csv").write_text("x,y\n1,2\n2,5\n4,4\n7,9\n")
    with pytest.raises(ReportError, match="Leave out scheduler"):
        eigenreport.report(path, scheduler=client.scheduler.address)
