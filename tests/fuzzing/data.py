"""A small valid input for each reader: its files by name, of which the first is the one to name."""

from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat
from scipy.sparse import csr_matrix

from eigenreport.readers.files import read_bytes

RUNS = ["ctl_1", "ctl_2", "ctl_3", "trt_1", "trt_2", "trt_3"]
COUNTS = pd.DataFrame(
    np.random.default_rng(0).poisson(np.arange(1, 13)[:, None] ** 3, (12, 6)),
    pd.Index([f"ENSG{number:011}" for number in range(12)], name="gene"),
    RUNS,
)
WELLS = (COUNTS / 7).round(2).set_axis(list("pqrstu"), axis=1).reset_index(drop=True)
WELLS = WELLS.assign(site=list("abc") * 4).rename("W{}".format).rename_axis("well")
SHEET = "sample,group,age\n" + "".join(f"{run},{run[:3]},3{run[-1]}\n" for run in RUNS)
FACES = np.random.default_rng(0).integers(255, size=(4, 6, 6), dtype="uint8")


def tsv(frame, **how):
    return frame.to_csv(sep="\t", **how)


def export(ids, pattern, **beside):
    table = (COUNTS * 1000.5).rename(columns=pattern.format).rename_axis(ids)
    return tsv(table.assign(**beside).iloc[:, ::-1])


def long(*names):
    return tsv(COUNTS.reset_index().melt("gene").set_axis(names, axis=1), index=False)


def saved(save, needs="numpy"):
    pytest.importorskip(needs)
    save(content := BytesIO())
    return content.getvalue()


GEO = (
    '!Series_title\t"A study"\n!Sample_title\t' + "\t".join(RUNS)
    + "\n!Sample_characteristics_ch1\t"
    + "\t".join(f'"diet: {run[:3]}; age: 3"' for run in RUNS)
    + f"\n!series_matrix_table_begin\n{tsv(COUNTS.rename_axis('ID_REF'))}!series_matrix_table_end\n"
)  # fmt: skip
PLACES = {"Chr": "1", "Start": 1, "End": 9, "Strand": "+", "Length": 9}
MARKET = "%%MatrixMarket matrix coordinate integer general\n3 2 4\n1 1 5\n2 1 1\n2 2 7\n3 2 2\n"
R_FILES = Path(__file__).parents[1] / "readers/oracles"


def r_file(name):
    pytest.importorskip("rdata")
    return read_bytes(R_FILES / name)  # unpacked, or damage would only meet a checksum


def xls(to):
    book = pytest.importorskip("xlwt").Workbook()
    sheet = book.add_sheet("a")
    for (row, column), value in np.ndenumerate(np.vstack([WELLS.columns, WELLS])):
        sheet.write(row, column, value)
    sheet.row(3).hidden = True
    book.save(to)


def tenx_hdf5(to):
    parts = {"data": [5, 1, 7], "indices": [0, 1, 2], "indptr": [0, 2, 3], "shape": [3, 2]}
    names = {"barcodes": ["AC", "AG"], "genes": list("abc"), "gene_names": list("ABC")}
    with pytest.importorskip("h5py").File(to, "w") as file:
        for name, values in (parts | names).items():
            file[f"hg38/{name}"] = np.array(values, "S" if name in names else int)


def h5ad(to):
    anndata = pytest.importorskip("anndata")
    cells = anndata.AnnData(csr_matrix(COUNTS.T.to_numpy(float)))
    with pytest.importorskip("h5py").File(to, "w") as file:
        anndata.io.write_elem(file, "/", cells)


TABLES = {
    "counts": lambda: {"a.csv": COUNTS.to_csv()},
    "measurements": lambda: {"a.csv": "A title\n\n" + WELLS.to_csv(sep=";", decimal=",")},
    "quoted": lambda: {"a.txt": WELLS.to_csv(sep=" ", quoting=2)},
    "two headers": lambda: {"a.csv": "group,a,a,a,b,b,b\n" + COUNTS.to_csv()},
    "sample sheet": lambda: {"a.csv": COUNTS.to_csv(), "sheet.csv": SHEET},
    "long": lambda: {"a.tsv": long("gene", "sample", "count")},
    "GEO": lambda: {"a.txt": GEO},
    "Olink": lambda: {"a.tsv": long("OlinkID", "SampleID", "NPX")},
    "featureCounts": lambda: {
        "a.txt": "# Program:featureCounts\n"
        + tsv(COUNTS.assign(**PLACES)[[*PLACES, *RUNS]].rename_axis("Geneid"))
    },
    "MaxQuant": lambda: {"a.txt": export("Protein IDs", "LFQ intensity {}", Reverse="")},
    "FragPipe": lambda: {
        "a.tsv": export("Protein ID", "{} Intensity", **{"Protein Probability": 1})
    },
    "DIA-NN": lambda: {
        "a.tsv": export("Protein.Group", "{}.raw", **{"First.Protein.Description": "x"})
    },
    "Spectronaut": lambda: {"a.tsv": export("PG.ProteinGroups", "{}.PG.Quantity")},
    "Proteome Discoverer": lambda: {"a.txt": export("Accession", "Abundances (Grouped): {}")},
    "HTSeq": lambda: {
        f"a/{run}.txt": tsv(COUNTS[run], header=False) + "__no_feature\t5\n" for run in RUNS[:3]
    },
    "salmon": lambda: {
        f"a/{run}/quant.sf": tsv(COUNTS[[run, run]].set_axis(["TPM", "NumReads"], axis=1))
        for run in RUNS[:2]
    },
    "10x": lambda: {
        "a/matrix.mtx": MARKET,
        "a/features.tsv": "".join(f"ENSG{n}\tG{n}\tGene Expression\n" for n in range(3)),
        "a/barcodes.tsv": "AAAC-1\nAAAG-1\n",
    },
    "10x .h5": lambda: {"a.h5": saved(tenx_hdf5)},
    "h5ad": lambda: {"a.h5ad": saved(h5ad)},
    "STAR": lambda: {
        f"a/{run}_ReadsPerGene.out.tab": "N_noFeature\t9\t5\t4\n"
        + tsv(COUNTS[[run] * 3], header=False)
        for run in RUNS[:2]
    },
    "xls": lambda: {"a.xls": saved(xls)},
    "Feather": lambda: {"a.feather": saved(WELLS.to_feather, "pyarrow")},
    "xlsx": lambda: {"a.xlsx": saved(lambda to: WELLS.to_excel(to, engine="openpyxl"), "openpyxl")},
    "ods": lambda: {"a.ods": saved(lambda to: WELLS.to_excel(to, engine="odf"), "odf")},
    "Parquet": lambda: {"a.parquet": saved(WELLS.to_parquet, "pyarrow")},
    "Stata": lambda: {"a.dta": saved(lambda to: WELLS.to_stata(to, version=118))},
    "RDS": lambda: {"a.rds": r_file("sparse.rds")},
    "RData": lambda: {"a.RData": r_file("workspace.RData")},
}
IMAGES = {
    "mat": lambda: {"a.mat": saved(lambda to: savemat(to, {"s": {"x": FACES, "y": [1, 1, 2, 2]}}))},
    "npz": lambda: {"a.npz": saved(lambda to: np.savez(to, x=FACES, y=list("aabb")))},
    "pictures": lambda: {f"a/{n}.pgm": b"P5 6 6 255\n" + FACES[n].tobytes() for n in range(2)},
}
GENE_SETS = {"gmt": lambda: {"a.gmt": "one\tabout\tTP53\tACTB\ntwo\t\tMYC\tTP53\tEGFR\n"}}
