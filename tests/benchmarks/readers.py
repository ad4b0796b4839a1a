"""Time each reader beside pandas or the format's own library: `python tests/benchmarks/readers.py`.

The peer only loads the file. The reader also finds the ids, the orientation and the kind, and
checks the reading. They take turns, the best of `--repeats` counts, and imports are not timed.
"""

import argparse
import gzip
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
import pyreadstat
import rdata
from scipy import io, sparse

from eigenreport.model.inputs import InMemory
from eigenreport.options import TableOptions
from eigenreport.readers import read_table

SIZES = {"Small": (500, 8), "Large": (20_000, 48)}  # genes, samples; a hundred times the cells
TENFOLD = {"Tall": (200_000, 48), "Wide": (20_000, 480)}
read_tsv = partial(pd.read_csv, sep="\t")


def study(genes, samples):
    random = np.random.default_rng(0)
    counts = random.poisson(random.lognormal(3, 2, (genes, 1)), (genes, samples))
    ids = pd.Index([f"ENSG{number:011}" for number in range(genes)], name="gene")
    return pd.DataFrame(counts, ids, [f"run_{number}" for number in range(samples)])


def quarter(frame):
    return frame.iloc[: max(500, len(frame) // 4)]


def cells(frame):
    shape = min(len(frame), 2000), 100 * frame.shape[1]
    matrix = sparse.random_array(shape, density=0.1, format="csc", rng=0)
    return (matrix * 20).ceil().astype("int32"), list(frame.index[: shape[0]])


def annotated(frame):
    matrix, genes = cells(frame)
    return anndata.AnnData(sparse.csr_matrix(matrix.T), var=pd.DataFrame(index=genes))


def tenx_folder(frame, path):
    matrix, genes = cells(frame)
    path.mkdir()
    with gzip.open(path / "matrix.mtx.gz", "wb", compresslevel=1) as file:
        io.mmwrite(file, matrix)
    (path / "features.tsv").write_text("\n".join(genes))
    (path / "barcodes.tsv").write_text("\n".join(f"c{it}" for it in range(matrix.shape[1])))


def tenx_hdf5(frame, path):
    matrix, genes = cells(frame)
    names = {"genes": genes, "gene_names": genes, "barcodes": range(matrix.shape[1])}
    with h5py.File(path, "w") as file:
        for part in ("data", "indices", "indptr", "shape"):
            file.create_dataset(f"hg38/{part}", data=getattr(matrix, part), compression="gzip")
        for part, values in names.items():
            file[f"hg38/{part}"] = np.array(values, dtype="S")


def load_hdf5(path):
    with h5py.File(path) as file:
        return [part[()] for part in file["hg38"].values()]


def per_sample(frame, path):
    path.mkdir()
    for sample in frame:
        frame[sample].to_csv(path / f"{sample}.txt", sep="\t", header=False)


def merge(path):
    return pd.concat([read_tsv(it, header=None, index_col=0) for it in path.iterdir()], axis=1)


def program(ids, pattern, **beside):
    def save(frame, path):
        table = (frame * 1000.5).rename(columns=pattern.format).rename_axis(ids)
        table.assign(**beside).iloc[:, ::-1].to_csv(path, sep="\t")

    return save, read_tsv


def long(*names):
    def save(frame, path):
        rows = quarter(frame).reset_index().melt("gene").set_axis(names, axis="columns")
        rows.to_csv(path, sep="\t", index=False)

    return save, lambda path: read_tsv(path).pivot(index=names[1], columns=names[0])


# How to save the study, and how the peer loads it.
FORMATS = {
    "CSV": (pd.DataFrame.to_csv, pd.read_csv),
    "CSV, samples in rows": (lambda frame, path: frame.T.to_csv(path), pd.read_csv),
    "Zipped CSV": (
        partial(pd.DataFrame.to_csv, compression="zip"),
        partial(pd.read_csv, compression="zip"),
    ),
    "Long": long("gene", "sample", "count"),
    "Olink": long("OlinkID", "SampleID", "NPX"),
    "MaxQuant": program("Protein IDs", "LFQ intensity {}"),
    "FragPipe": program("Protein ID", "{} Intensity", **{"Protein Probability": 1}),
    "DIA-NN": program("Protein.Group", "{}.raw", **{"First.Protein.Description": "x"}),
    "Spectronaut": program("PG.ProteinGroups", "{}.PG.Quantity"),
    "Proteome Discoverer": program("Accession", "Abundances (Grouped): {}"),
    "Folder of samples": (per_sample, merge),
    "Workbook": (
        lambda frame, path: quarter(frame).to_excel(path, engine="openpyxl"),
        partial(pd.read_excel, engine="calamine"),
    ),
    "Parquet": (pd.DataFrame.to_parquet, pd.read_parquet),
    "Feather": (pd.DataFrame.to_feather, pd.read_feather),
    "RDS": (lambda frame, path: rdata.write_rds(path, frame.reset_index()), rdata.read_rds),
    "Stata": (pd.DataFrame.to_stata, pd.read_stata),
    "SPSS": (
        lambda frame, path: pyreadstat.write_sav(frame.reset_index(), path),
        pyreadstat.read_sav,
    ),
    "10x folder": (tenx_folder, lambda path: io.mmread(path / "matrix.mtx.gz").T.tocsr()),
    "10x .h5": (tenx_hdf5, load_hdf5),
    ".h5ad": (lambda frame, path: annotated(frame).write_h5ad(path), anndata.read_h5ad),
    ".zarr": (lambda frame, path: annotated(frame).write_zarr(path), anndata.read_zarr),
}


def read(given):
    return read_table(TableOptions(data=given))


def best(calls, given, repeats, clock):
    """Milliseconds for each call. One more round comes first, and pays for the imports."""
    times = np.zeros((repeats + 1, len(calls)))
    for place in np.ndindex(times.shape):
        start = clock()
        calls[place[1]](given)
        times[place] = clock() - start
    return 1000 * times[1:].min(axis=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    parser.add_argument("--tenfold", action="store_true", help="ten times the rows, then columns")
    asked = parser.parse_args()
    timed = partial(
        best, repeats=asked.repeats, clock=time.process_time if asked.cpu else time.perf_counter
    )
    sizes = TENFOLD if asked.tenfold else SIZES
    frames = {size: study(*shape) for size, shape in sizes.items()}
    print("| Format |" + "".join(f" {size} | Peer |" for size in sizes) + "\n" + "|---" * 5 + "|")
    for name, (save, peer) in FORMATS.items():
        row = []
        for frame in frames.values():
            with tempfile.TemporaryDirectory() as folder:
                save(frame, path := Path(folder, "study"))
                row += list(timed([read, peer], path))
        print(f"| {name} | " + " | ".join(f"{it:,.0f} ms" for it in row) + " |", flush=True)
    (taken,) = timed([read], InMemory("study", study(20_000, 12)))
    print(f"\nA DataFrame of 20,000 × 12: {taken:.0f} ms")


if __name__ == "__main__":
    with warnings.catch_warnings(action="ignore"):
        main()
