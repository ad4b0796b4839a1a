"""What a header or a stream is measured to hold is exactly what loading it would give."""

import gzip
import random
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import savemat

from eigenreport.readers import files, limits, read_images
from eigenreport.readers.frames.r_sizes import check_r_data
from eigenreport.readers.images.sizes import check_matlab
from eigenreport.readers.limits import LIMITS, TooLarge
from eigenreport.readers.text.sizes import check_text
from eigenreport.readers.workbooks.sizes import check_sheet, check_workbook
from oversized.making import TABLE
from oversized.text import ods, ods_rows, xlsx


@pytest.fixture
def measures(monkeypatch):
    """Asserts that a check passes with a limit of `amount`, and refuses with one less."""

    def measures(check, unit, amount):
        with monkeypatch.context() as patch:
            patch.setitem(LIMITS, unit, amount)
            check()
            patch.setitem(LIMITS, unit, amount - 1)
            with pytest.raises(TooLarge, match=unit):
                check()

    return measures


@pytest.mark.parametrize("seed", range(9))
def test_text_whatever_its_chunks(measures, monkeypatch, seed):
    monkeypatch.setattr(limits, "CHUNK", 7)
    choose, end = random.Random(seed), ["\n", "\r\n", "\r"][seed % 3]
    rows = [["1" * choose.randint(1, 3)] * choose.randint(6, 20) for _ in range(9)]
    lines = list(map(",\t "[seed // 3].join, rows))

    def check():
        check_text("a.csv", BytesIO("".join(line + end for line in lines).encode()))

    measures(check, "rows", len(rows) - 1)  # one line is the header
    measures(check, "columns", max(map(len, rows)) - 1)  # and one column holds the ids
    measures(check, "values", sum(map(len, rows)) - len(rows))
    measures(check, "bytes in one line", max(map(len, lines)))


def test_a_large_file_is_read_whole_after_it_is_measured(monkeypatch, write):
    monkeypatch.setattr(files, "SMALL", 10)
    path = write(gzip.compress(TABLE.encode()))
    assert files.read_bytes(path, check_text).decode() == TABLE


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_a_sheet_reaches_to_its_last_filled_cell(measures, engine):
    frame = pd.DataFrame(np.ones((5, 30))).mask(np.eye(5, 30, 27, dtype=bool))
    frame.to_excel(saved := BytesIO(), engine=engine, startrow=3, startcol=2)

    def check():
        check_workbook("a", saved)
        check_sheet("a", saved.getvalue(), "Sheet1")

    measures(check, "cells", (3 + 1 + 5) * (2 + 1 + 30))


def test_a_formatted_but_empty_cell_does_not_count(project):
    rows = [b'<row><c r="A1"><v>1</v></c></row>', b'<row><c r="XFD99999" s="0"></c></row>']
    check_sheet("a", (project.folder / xlsx(rows)[1]).read_bytes(), "Sheet")


def test_empty_cells_up_to_a_sheets_edge_do_not_count(read, project):
    def row(*values):
        cells = (
            f'<table:table-cell office:value-type="float" office:value="{it}"/>' for it in values
        )
        rest = '<table:table-cell table:number-columns-repeated="16381"/>'
        return f"<table:table-row>{''.join(cells)}{rest}</table:table-row>"

    rows = row(1.5, 7, 2) + row(2.5, 3, 9) + row(0.5, 4, 4)
    _, name = ods(rows + ods_rows(1_048_573, 16_384, ""))
    assert read(project.folder / name, header=False).values.sum() == 33.5


@pytest.mark.parametrize("is_compressed", [False, True])
def test_nested_matlab_arrays(measures, tmp_path, is_compressed):
    cells = np.array([np.ones((3, 5)), "abc", np.zeros((0, 0)), {"z": np.int8(1)}], dtype=object)
    inner = {"cells": cells, "thin": sparse.eye(9000), "last": np.ones((2, 3, 7), "uint8")}
    savemat(
        path := tmp_path / "a.mat", {"s": {"t": inner}, "x": [1j, 2]}, do_compression=is_compressed
    )
    measures(lambda: check_matlab(path), "values", 15 + 3 + 1 + 42 + 2)
    measures(lambda: check_matlab(path), "arrays", 2 + 4 + 1)


def test_a_long_vector_beside_images_is_no_label(monkeypatch, tmp_path):
    monkeypatch.setitem(LIMITS, "images", 9)
    np.savez(tmp_path / "a.npz", x=np.zeros((4, 6, 6)), y=np.zeros(10))
    assert "reading.no_label_vector" not in {
        it.kind for it in read_images(tmp_path / "a.npz").notes
    }


@pytest.mark.parametrize("index", [None, pd.Index(list("abcdefghijklmnopq"), dtype=object)])
def test_the_rows_of_r_data(measures, tmp_path, index):
    frame = pd.DataFrame(
        {"a": np.arange(17.0), "b": pd.Categorical(["x"] * 17, pd.Index(["x"], dtype=object))},
        index,
    )
    frame = frame.set_axis(pd.RangeIndex(1, 18)) if index is None else frame
    pytest.importorskip("rdata").write_rda(tmp_path / "a.rda", {"f": frame}, compression=None)
    measures(lambda: check_r_data("a", BytesIO((tmp_path / "a.rda").read_bytes())), "rows", 17)


@pytest.mark.parametrize("version", [114, 117, 118, 119])
@pytest.mark.parametrize("order", ["<", ">"])
def test_the_rows_of_stata_data_come_from_the_header(refusal, monkeypatch, version, order):
    pd.DataFrame({"a": np.arange(300.0)}).to_stata(
        saved := BytesIO(), version=version, byteorder=order
    )
    monkeypatch.setitem(LIMITS, "rows", 299)
    assert "more than 299 rows" in refusal(saved.getvalue()[:200])
    monkeypatch.setitem(LIMITS, "rows", 300)
    assert "damaged" in refusal(saved.getvalue()[:200])
