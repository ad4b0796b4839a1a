import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eigenreport.model.outcome import Outcome
from eigenreport.pipeline.running import csv_text as module
from eigenreport.pipeline.running.csv_text import csv_text

WORDS = st.text(st.sampled_from('ab ,"\n\r\t=+-@é.0]['), max_size=5)


def rows_of(table):
    return list(csv.reader(io.StringIO(csv_text(table), newline="")))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(WORDS, st.floats(), st.floats(-1e6, 1e6), st.integers(-9, 9)), max_size=6)
)
def test_the_csv_module_reads_back_what_was_written(rows):
    table = pd.DataFrame(rows, columns=["a,b", "=x", "y", "n"])
    header, *read = rows_of(table)
    assert header == ["a,b", "'=x", "y", "n"]
    for (word, *numbers), (text, *cells) in zip(rows, read, strict=True):
        assert text == ("'" if word.startswith(tuple("=+-@\t\r")) else "") + word
        found = [float(cell or "nan") for cell in cells]
        assert found == pytest.approx(numbers, rel=1e-11, abs=0, nan_ok=True)


def test_numbers_have_twelve_digits_and_whole_ones_no_point():
    table = pd.DataFrame({"x": [0.1 + 0.2, 2 / 3, 3.0, None], "y": [1e-50, -20.0, 10.05, 100.0]})
    assert csv_text(table) == "x,y\n0.3,1e-50\n0.666666666667,-20\n3,10.05\n,100\n"


def test_a_huge_table_has_seven_digits_and_every_row(monkeypatch):
    monkeypatch.setattr(module, "BULK", 4)
    monkeypatch.setattr(module, "ROWS_AT_ONCE", 2)
    table = pd.DataFrame({"x": np.arange(5) + 2 / 3})
    assert rows_of(table)[1:] == [["0.6666667"], *([f"{n}.666667"] for n in range(1, 5))]


def test_a_gap_in_a_lone_column_is_still_a_row():
    assert rows_of(pd.DataFrame({"x": [1.5, None, 2.5]})) == [["x"], ["1.5"], [""], ["2.5"]]


def test_an_outcome_survives_being_stored():
    tables = {
        name: {"columns": ["a"], "rows": [[text]], "length": 1, "csv": f"a\n{text}\n"}
        for name, text in (("first", "é\n€"), ("second", "plain"))
    }
    outcome = Outcome({"line": "one\ntwo"}, tables)
    assert Outcome.from_bytes(outcome.to_bytes()) == outcome
