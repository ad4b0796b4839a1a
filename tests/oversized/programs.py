"""The files of other programs, and folders of them."""

import struct
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from .making import MILLION, case, folder, hdf5, hollow, pca, repeated, zipped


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


MARKET = b"%%MatrixMarket matrix coordinate integer general\n30000 900000 300000000\n"
case("10x .mtx of 300 million values", "250,000,000 values")(
    lambda: pca(repeated("matrix.mtx.gz", MARKET, b"1 1 1\n" * 100_000, 3000))
)


@case("10x .h5 of 300 million values", "250,000,000 values")
def tenx():
    parts = dict.fromkeys(("data", "indices", "indptr", "barcodes"), 300 * MILLION) | {"shape": 2}
    return pca(hdf5("a.h5", {f"matrix/{name}": (size,) for name, size in parts.items()}))


case("Folder of 20,001 samples", "20,000 files")(
    lambda: pca(folder("counts", 20_001, "g1\t5\ng2\t7\n", ".txt"))
)
case("Folder of 20,001 subfolders, zipped", "20,000 files")(
    lambda: pca(zipped("a.zip", {f"s{n}/quant.sf": [b"g1\t5\n"] for n in range(20_001)}))
)
case("Folder of 5,000 samples × 60,000 genes", "250,000,000 values")(
    lambda: pca(folder("counts", 5000, "".join(f"g{n}\t{n % 9}\n" for n in range(60_000)), ".txt"))
)


def annotated(rows, columns):
    """A small AnnData file whose matrix claims another shape."""
    anndata, h5py = pytest.importorskip("anndata"), pytest.importorskip("h5py")
    anndata.AnnData(np.ones((3, 3))).write_h5ad("a.h5ad")
    with h5py.File("a.h5ad", "r+") as file:
        marks = dict(file.pop("X").attrs)
        file.create_dataset("X", (rows, columns), "f4", chunks=True).attrs.update(marks)
    return pca("a.h5ad")


case("Small .h5ad that claims 10 billion values", "too large")(lambda: annotated(MILLION, 10_000))
case(".h5ad of 2 million columns", "1,000,000 columns")(lambda: annotated(3, 2 * MILLION))
