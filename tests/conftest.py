import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from projects import ROOT, Project

STUDIES = ("Data_Cortex_Nuclear.xls", "exp_data.csv")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def studies():
    """The folder of the two downloaded studies; tests that need them skip without it."""
    folder = Path(os.environ.get("EIGENREPORT_DATA", "none")).resolve()
    if not all((folder / name).is_file() for name in STUDIES):
        pytest.skip("EIGENREPORT_DATA does not name a folder with the two studies")
    return folder


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    """The offline book's site, built once for all test processes."""
    shared = tmp_path_factory.getbasetemp()
    folder = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "book"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        done = subprocess.run(
            [sys.executable, ROOT / "build.py"],
            cwd=folder,
            env=os.environ | {"EIGENREPORT_DATA": str(folder / "no-studies")},
            capture_output=True,
            text=True,
        )
    assert (done.returncode, done.stderr) == (0, "")
    assert "warning" not in done.stdout
    assert "simulated. Build with --fetch" in done.stdout
    return folder / "site"


@pytest.fixture
def project(tmp_path, monkeypatch, capfd):
    """An empty project folder, which is also the current one."""
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, capfd)
