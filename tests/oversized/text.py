"""Delimited text and workbooks."""

import bz2
import zipfile
from io import BytesIO

import pandas as pd
import pytest

from .making import MILLION, TABLE, case, hollow, pca, repeated, write, zipped

WIDE_ROW = b",".join([b"0." + b"1" * 17] * 50) + b"\n"
case("CSV of 1.1 GB", "1,000,000,000 bytes")(lambda: pca(hollow("a.csv", TABLE, 1100 * MILLION)))
case("gzip of 5 GB", "1,000,000,000 bytes")(
    lambda: pca(repeated("a.csv.gz", b"a,b\n", WIDE_ROW * 1000, 5000))
)
case("bzip2 of 5 GB", "1,000,000,000 bytes")(
    lambda: pca(repeated("a.csv.bz2", b"a,b\n", WIDE_ROW * 500, 10_000, bz2.compress))
)
case("zip of 1.1 GB", "1,000,000,000 bytes")(
    lambda: pca(zipped("a.zip", {"a.csv": [WIDE_ROW * 1000] * 1100}))
)
case("One line of 200 MB", "50,000,000 bytes in one line")(
    lambda: pca(repeated("a.csv.gz", b"a,b\n1,", b"x" * MILLION, 200))
)
case("100 million columns", "1,000,000 columns")(
    lambda: pca(repeated("a.csv.gz", b"1,", b"1," * MILLION, 100))
)
case("200 million rows", "5,000,000 rows")(
    lambda: pca(repeated("a.csv.gz", b"a,b\n", b"1,2\n" * MILLION, 200))
)
case("300 million values", "250,000,000 values")(
    lambda: pca(repeated("a.csv.gz", b"", (b"1," * 999 + b"1\n") * 1000, 300))
)
case("Sample sheet of 200 million rows", "5,000,000 rows")(
    lambda: pca(
        write("a.csv", TABLE), "--metadata", repeated("b.gz", b"a,b\n", b"1,2\n" * MILLION, 200)
    )
)


def long_table(side):
    """Three values a sample, which spread out to `side` samples × `side` genes."""
    rows = (f"s{n // 3},g{(n // 3 + n % 3) % side},{n % 97}\n" for n in range(3 * side))
    roles = ["--sample-column", "sample", "--feature-column", "gene", "--value-column", "count"]
    return pca(write("a.csv", "sample,gene,count\n", *rows), *roles)


case("Long table of 40,000 × 40,000", "250,000,000 values")(lambda: long_table(40_000))
case("Gene sets of 300 MB", "200 MB")(
    lambda: pca(write("a.csv", TABLE), "--gene-sets", hollow("a.gmt", "", 300 * MILLION))
)


def xlsx(rows):
    pytest.importorskip("openpyxl").Workbook().save(empty := BytesIO())
    sheet = [b"<worksheet><sheetData>", *rows, b"</sheetData></worksheet>"]
    return pca(zipped("a.xlsx", {"xl/worksheets/sheet1.xml": sheet}, zipfile.ZipFile(empty)))


def ods(*sheets):
    pytest.importorskip("odf")
    pd.DataFrame([1]).to_excel(small := BytesIO(), engine="odf")
    like = zipfile.ZipFile(small)
    xml = like.read("content.xml")
    tables = [
        f'<table:table table:name="S{n}">{rows}</table:table>'.encode()
        for n, rows in enumerate(sheets)
    ]
    start, end = xml[: xml.index(b"<table:table ")], xml.partition(b"</table:table>")[2]
    return pca(zipped("a.ods", {"content.xml": [start, *tables, end]}, like))


def ods_rows(rows, columns, value='office:value-type="float" office:value="1"'):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" {value}/>'
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


CELLS = "25,000,000 cells"
case(".xlsx of 30 million cells", CELLS)(
    lambda: xlsx([b"<row>" + b"<c><v>1</v></c>" * 1000 + b"</row>"] * 30_000)
)
case(".xlsx with a cell in the far corner", CELLS)(
    lambda: xlsx(b'<row><c r="%s"><v>1</v></c></row>' % at for at in (b"A1", b"XFD1048576"))
)
case(".ods that repeats a cell 90 million times", CELLS)(lambda: ods(ods_rows(90_000, 1000)))
case(".ods of ten sheets of 20 million cells", CELLS)(lambda: ods(*[ods_rows(20_000, 1000)] * 10))
