"""An input past each limit, made cheaply: by repeating a compressed block, or by a header alone.

Each maker writes into the current folder, and returns the command that must refuse what it wrote.
"""

import bz2
import gzip
import json
import struct
import zipfile
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

MILLION = 1_000_000
TABLE = "id,a,b,c\ns1,1,5,3\ns2,2,4,9\ns3,7,1,1\ns4,3,3,5\n"
CASES = {}  # name: (maker, what the message says)


def case(name, message):
    return lambda maker: CASES.setdefault(name, (maker, message))[0]


def write(name, *parts):
    Path(name).parent.mkdir(exist_ok=True)
    with Path(name).open("wb") as file:
        file.writelines(part.encode() if isinstance(part, str) else part for part in parts)
    return name


def hollow(name, start, size):
    """A file that takes no room on disk."""
    with Path(write(name, start)).open("r+b") as file:
        file.truncate(size)
    return name


def repeated(name, start, block, times, pack=gzip.compress):
    return write(name, pack(start), *[pack(block)] * times)


def zipped(name, members, like=None):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member in set(like.namelist()) - members.keys() if like else ():
            archive.writestr(member, like.read(member))
        for member, parts in members.items():
            with archive.open(member, "w") as file:
                for part in parts:
                    file.write(part)
    return name


def pca(name, *more):
    return ["pca", name, *more]


# Text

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


# Workbooks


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


# Other programs' tables


def arrow_batches(writer, rows, columns, times):
    arrow = pytest.importorskip("pyarrow")
    table = arrow.table({f"c{n}": np.zeros(rows) for n in range(columns)})
    with writer(table.schema) as file:
        for _ in range(times):
            file.write_table(table)


@case("Parquet of 6 million rows", "5,000,000 rows")
def parquet():
    writer = pytest.importorskip("pyarrow.parquet").ParquetWriter
    arrow_batches(lambda schema: writer("a.parquet", schema), MILLION, 2, 6)
    return pca("a.parquet")


@case("Feather of 300 million rows", "5,000,000 rows")
def feather():
    ipc = pytest.importorskip("pyarrow.ipc")
    options = ipc.IpcWriteOptions(compression="zstd")
    arrow_batches(lambda it: ipc.new_file("a.feather", it, options=options), MILLION, 1, 300)
    return pca("a.feather")


def rds(*integers):
    pytest.importorskip("rdata")
    return b"X\n" + struct.pack(f">{3 + len(integers)}i", 2, 0x40000, 0x20300, *integers)


case("RDS with 20 million texts", "5,000,000 rows")(
    lambda: pca(repeated("a.rds", rds(16, 20 * MILLION), b"\0\4\0\x09\0\0\0\1a" * 10_000, 2000))
)
case("RData with 300 million numbers", "1,000,000,000 bytes")(
    lambda: pca(repeated("a.RData", b"RDX2\n" + rds(14, 300 * MILLION), bytes(MILLION), 2400))
)


@case("Stata of 100 million rows", "5,000,000 rows")
def stata():
    pd.DataFrame({"a": [1.0]}).to_stata(small := BytesIO(), write_index=False, version=114)
    header = bytearray(small.getvalue())
    struct.pack_into("<i", header, 6, 100 * MILLION)
    return pca(hollow("a.dta", header, 801 * MILLION))


@case("SPSS of 100 million rows", "5,000,000 rows")
def spss():
    pytest.importorskip("pyreadstat").write_sav(pd.DataFrame({"a": [1.0]}), "a.sav")
    header = bytearray(Path("a.sav").read_bytes())
    struct.pack_into("<i", header, 80, 100 * MILLION)
    return pca(hollow("a.sav", header, 801 * MILLION))


# Omics

MARKET = b"%%MatrixMarket matrix coordinate integer general\n30000 900000 300000000\n"
case("10x .mtx of 300 million values", "250,000,000 values")(
    lambda: pca(repeated("matrix.mtx.gz", MARKET, b"1 1 1\n" * 100_000, 3000))
)


def hdf5(name, datasets, **how):
    with pytest.importorskip("h5py").File(name, "w", **how) as file:
        for path, shape in datasets.items():
            file.create_dataset(path, shape, "u1", chunks=True)
    return name


@case("10x .h5 of 300 million values", "250,000,000 values")
def tenx():
    parts = dict.fromkeys(("data", "indices", "indptr", "barcodes"), 300 * MILLION) | {"shape": 2}
    return pca(hdf5("a.h5", {f"matrix/{name}": (size,) for name, size in parts.items()}))


def folder(name, count, content, suffix):
    first = write(f"{name}/s0{suffix}", content)
    for number in range(1, count):
        Path(f"{name}/s{number}{suffix}").hardlink_to(first)
    return name


case("Folder of 20,001 samples", "20,000 files")(
    lambda: pca(folder("counts", 20_001, "g1\t5\ng2\t7\n", ".txt"))
)
case("Folder of 5,000 samples × 60,000 genes", "250,000,000 values")(
    lambda: pca(folder("counts", 5000, "".join(f"g{n}\t{n % 9}\n" for n in range(60_000)), ".txt"))
)


# Images

case("50,001 pictures", "50,000 images")(
    lambda: ["faces", folder("photos", 50_001, b"P5 2 2 255\n1234", ".pgm")]
)
case("A picture of 10,000 × 10,000", "80,000,000 pixels")(
    lambda: ["faces", folder("photos", 2, "P5 10000 10000 255\n", ".pgm")]
)


@case(".npz of 900 million values", "250,000,000 values")
def npz():
    about = {"descr": "|u1", "fortran_order": False, "shape": (900, 1000, 1000)}
    np.lib.format.write_array_header_1_0(header := BytesIO(), about)
    return ["faces", zipped("a.npz", {"a.npy": [header.getvalue(), *[bytes(MILLION)] * 900]})]


def mat_array(kind, shape, length):
    """The start of an array without a name, which `length` more bytes follow."""
    return struct.pack("<12I", 14, 40 + length, 6, 8, kind, 0, 5, 8, *shape, 1, 0)


def mat(start, megabytes):
    packer = zlib.compressobj(1)
    packed = b"".join(
        [*map(packer.compress, [start, *[bytes(MILLION)] * megabytes]), packer.flush()]
    )
    header = b"MATLAB 5.0".ljust(124) + b"\0\1IM"
    return ["faces", write("a.mat", header, struct.pack("<II", 15, len(packed)), packed)]


def nested_mat(kind, fields, size=304 * MILLION):
    inner = mat_array(6, (size // 1000, 1000), 8 + size) + struct.pack("<II", 2, size)
    outer = mat_array(kind, (1, 1), len(fields) + len(inner) + size)
    return mat(outer + fields + inner, size // MILLION)


ONE_FIELD = struct.pack("<HHIII8s", 5, 4, 8, 1, 8, b"faces")
case(".mat with 304 million values in a struct", "250,000,000 values")(
    lambda: nested_mat(2, ONE_FIELD)
)
case(".mat with 304 million values in a cell", "250,000,000 values")(lambda: nested_mat(1, b""))
case(".mat with 10 million cells", "1,000,000 arrays")(
    lambda: mat(mat_array(1, (10_000, 1000), 80 * MILLION), 80)
)


@case(".mat v7.3 with 900 million values in a struct", "250,000,000 values")
def mat_73():
    pytest.importorskip("pymatreader")
    with Path(hdf5("a.mat", {"s/faces": (900, 1000, 1000)}, userblock_size=512)).open(
        "r+b"
    ) as file:
        file.write(b"MATLAB 7.3".ljust(124) + b"\0\2IM")
    return ["faces", "a.mat"]


# What authors write


def build(name, *parts):
    return ["build", write(name, *parts)]


def includes(count, text):
    write("_part.qmd", text)
    return build("a.qmd", "{{< include _part.qmd >}}\n" * count)


def citing(bibliography):
    return build("a.qmd", f"---\nbibliography: {bibliography}\n---\n@a\n")


ALIASES = "a0: &a0 [x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(20)
)
LONG_CELL = {"cell_type": "markdown", "source": "a\n" * MILLION}
case(".ipynb of 300 MB", "200,000,000 bytes")(
    lambda: ["build", hollow("a.ipynb", "{", 300 * MILLION)]
)
case(".ipynb of a million lines", "200,000 lines")(
    lambda: build("a.ipynb", json.dumps({"nbformat": 4, "cells": [LONG_CELL]}))
)
case(".qmd of 300 MB", "10,000,000 bytes")(lambda: ["build", hollow("a.qmd", "a", 300 * MILLION)])
case(".qmd of 9 million lines", "200,000 lines")(lambda: build("a.qmd", "\n" * 9 * MILLION))
case("2,000 includes", "1,000 includes")(lambda: includes(2000, "a"))
case("900 includes of 9 MB", "10,000,000 characters")(lambda: includes(900, "a" * 9 * MILLION))
case("Front matter of 9 MB", "250,000 characters")(
    lambda: build("a.qmd", "---\na: [", "b, " * 3 * MILLION, "]\n---\n")
)
case("YAML aliases of aliases", "100,000 values")(lambda: build("_quarto.yml", ALIASES))
case("YAML aliases of a long text", "250,000 characters")(
    lambda: build("_quarto.yml", "a: &a ", "x" * 100_000, "\nauthor: [", "*a," * 40_000, "]")
)
case("YAML 100,000 deep", "32 levels")(lambda: build("_quarto.yml", "a: ", "[" * 100_000))
case("report.toml of 300 MB", "2,000,000 bytes")(
    lambda: ["build", hollow("report.toml", "#", 300 * MILLION)]
)
case("TOML lists 100,000 deep", "nested too deeply")(
    lambda: build("report.toml", "a = ", "[" * 100_000)
)
case("A TOML key of 100,000 parts", "nested too deeply")(
    lambda: build("report.toml", "a." * 100_000, "a = 1")
)
case("Bibliography of 300 MB", "20,000,000 bytes")(
    lambda: citing(hollow("a.bib", "@misc{a}", 300 * MILLION))
)


@case("Download of 2 GB", "larger than 1,024 MB")
def download():
    address = Path(hollow("far.csv", TABLE, 2000 * MILLION)).absolute().as_uri()
    source = f'[sources."oversized.csv"]\nurl = "{address}"'
    return [*build("report.toml", "[chapters.pca]\n", source), "--fetch"]


# Prose


def prose(text):
    write("templates/one.md", "# One\n\n", text)
    return build("report.toml", "[chapters.one]")


def nested(opening, closing, depth=5000):
    return f"{opening * depth}x{closing * depth}"


case("Lists 5,000 deep", "too deeply")(lambda: prose(nested("- ", "")))
case("HTML 5,000 deep, for the PDF", "too deeply")(lambda: prose(nested("<div>", "</div>")))
case("Jinja 5,000 deep", "too deeply")(lambda: prose(nested("{% if 1 %}", "{% endif %}")))
case("A template that includes itself", "without end")(lambda: prose('{% include "one.md" %}'))
case("A template that writes 100 MB", "grows past")(lambda: prose('{{ "a" * 10**8 }}'))
case("A Markdown table of 200,000 cells", "100,000 cells")(
    lambda: prose("|a" * 20 + "|\n" + "|-" * 20 + "|\n" + ("|1" * 20 + "|\n") * 10_000)
)
case("TeX 1,000 deep", "too deeply")(lambda: prose(f"${nested('{a', 'a}', 1000)}$"))
case("A formula of 40,000 characters", "longer than")(lambda: prose(f"${'a+' * 20_000}a$"))
case("A TeX macro without end", "has no end")(lambda: prose(r"$\def\a{\a} \a$"))
