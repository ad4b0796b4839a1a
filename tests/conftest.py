from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STUDIES = ("Data_Cortex_Nuclear.xls", "exp_data.csv")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def studies():
    """The folder of the two downloaded studies; tests that need them skip without it."""
    import os

    folder = Path(os.environ.get("EIGENREPORT_DATA", "none")).resolve()
    if not all((folder / name).is_file() for name in STUDIES):
        pytest.skip("EIGENREPORT_DATA does not name a folder with the two studies")
    return folder
