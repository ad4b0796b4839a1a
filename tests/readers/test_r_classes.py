"""Matrices within a data frame, and time series, as R itself saved them."""

from pathlib import Path

import pytest

from eigenreport.options import FileOptions
from eigenreport.readers import read_columns

pytest.importorskip("rdata")
FILE = Path(__file__).parent / "oracles/nested.RData"


@pytest.mark.parametrize(
    ("table", "last_row"),
    [
        ("nested", {"x": 8, "scaled": 3.5, "m.low": 1.5, "m.high": 5.5, "bare.1": 8, "bare.2": 9}),
        ("series", {"low": 1.5, "high": 5.5}),
    ],
)
def test_the_columns_are_those_of_write_csv(table, last_row):
    data = read_columns(FileOptions(data=FILE, sheet=table))
    assert dict(zip(data.features, data.values[-1], strict=True)) == last_row
