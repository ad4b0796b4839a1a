"""One contract for every format: the same small study, saved in each, comes back the same."""

import gzip
import importlib
import pkgutil
import sys
import zipfile
from pathlib import Path
from shutil import copy

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import io, sparse

from eigenreport import readers
from eigenreport.model.errors import ReportError
from eigenreport.model.inputs import InMemory
from eigenreport.options import TableOptions
from eigenreport.readers.limits import LIMITS
from eigenreport.readers.registry import EXPORTS, FORMATS

need = pytest.importorskip
# Other libraries' warnings about their own future, raised as they write.
pytestmark = pytest.mark.filterwarnings("ignore:::(anndata|zarr|rdata|pyreadstat|xarray|pandas)")

ORACLES = Path(__file__).parent / "oracles"
SAMPLES = ["ctl_1", "ctl_2", "trt_1", "trt_2"]
GENES = [f"ENSG{number:011}" for number in range(1, 7)]
STUDY = pd.DataFrame(3 + np.arange(24).reshape(4, 6) ** 3 % 887, SAMPLES, GENES)
FLAT = STUDY.rename_axis("sample").reset_index()
BY_GENE = STUDY.T.rename_axis("id")
LONG = FLAT.melt("sample", var_name="id")


def annotated():
    labels = (pd.DataFrame(index=pd.Index(names, dtype=object)) for names in (SAMPLES, GENES))
    return need("anndata").AnnData(STUDY.to_numpy(), *labels)


def tenx_folder(path):
    path.mkdir()
    with gzip.open(path / "matrix.mtx.gz", "wb") as file:
        io.mmwrite(file, sparse.coo_array(BY_GENE.to_numpy()))
    (path / "features.tsv").write_text(
        "".join(f"{it}\tG{it[-1]}\tGene Expression\n" for it in GENES)
    )
    (path / "barcodes.tsv").write_text("\n".join(SAMPLES))


def tenx_hdf5(path):
    matrix = sparse.csc_array(BY_GENE.to_numpy())
    names = {"barcodes": SAMPLES, "features/id": GENES, "features/name": GENES}
    with need("h5py").File(path, "w") as file:
        for part in ("data", "indices", "indptr", "shape"):
            file[f"matrix/{part}"] = getattr(matrix, part)
        for part, cells in (names | {"features/feature_type": ["Gene Expression"] * 6}).items():
            file[f"matrix/{part}"] = np.array(cells, dtype="S")


def per_sample(name, lines):
    def save(path):
        for sample, counts in STUDY.iterrows():
            file = path / name.format(sample)
            file.parent.mkdir(exist_ok=True, parents=True)
            file.write_text(lines(counts))
        (path / "README.txt").write_text("Made by the core facility.\n")

    return save


def rows(form, counts):
    return "".join(form.format(gene, count) + "\n" for gene, count in counts.items())


def zipped(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("study/counts.csv", BY_GENE.to_csv())
        archive.writestr("study/README.md", "About the study")
        archive.writestr("__MACOSX/study/._counts.csv", "\0")


def wide(ids, pattern, **beside):
    """A program's table, with these columns before the samples'."""
    table = BY_GENE.rename(columns=pattern.format).rename_axis(ids).reset_index()
    return lambda path: pd.concat(
        [table.iloc[:, :1].assign(**beside), table.iloc[:, 1:]], axis=1
    ).to_csv(path, sep="\t", index=False)


def long(samples, ids, values, **beside):
    table = LONG.set_axis([samples, ids, values], axis="columns").assign(**beside)
    return lambda path: table.to_csv(path, sep=";", index=False)


PLACES = {"Chr": "1", "Start": 5, "End": 9, "Strand": "+", "Length": 4}
SAVERS = {
    "delimited text": BY_GENE.to_csv,
    "delimited text: xz": lambda path: BY_GENE.to_csv(path, compression="xz"),
    "delimited text: zip": zipped,
    "delimited text: long": long("sample", "gene", "count"),
    "a workbook": lambda path: BY_GENE.to_excel(path, engine="odf"),
    "an object in memory": lambda path: InMemory("study", STUDY),
    "an AnnData": lambda path: InMemory("study", annotated()),
    "an AnnData file": lambda path: annotated().write_h5ad(path),
    "an AnnData in Zarr": lambda path: need("zarr") and annotated().write_zarr(path),
    "10x Genomics counts: folder": tenx_folder,
    "10x Genomics counts: h5": tenx_hdf5,
    "a folder of samples: HTSeq": per_sample(
        "{}.htseq.txt", lambda it: rows("{}\t{}", it) + "__no_feature\t7\n"
    ),
    "a folder of samples: STAR": per_sample(
        "{}_ReadsPerGene.out.tab", lambda it: "N_noFeature\t9\t99\t9\n" + rows("{}\t990\t1\t{}", it)
    ),
    "a folder of samples: salmon": per_sample(
        "{}/quant.sf", lambda it: "Name\tLength\tTPM\tNumReads\n" + rows("{}\t50\t1.5\t{}", it)
    ),
    "a folder of samples: kallisto": per_sample(
        "{}/abundance.tsv", lambda it: "target_id\test_counts\ttpm\n" + rows("{}\t{}\t1.5", it)
    ),
    "Parquet or Feather: Parquet": lambda path: need("pyarrow") and STUDY.to_parquet(path),
    "Parquet or Feather: Feather": lambda path: need("pyarrow") and FLAT.to_feather(path),
    "R data: rds": lambda path: need("rdata") and copy(ORACLES / "matrix.rds", path),
    "R data: sparse": lambda path: need("rdata") and copy(ORACLES / "sparse.rds", path),
    "R data: RData": lambda path: need("rdata") and copy(ORACLES / "workspace.RData", path),
    "Stata": lambda path: FLAT.to_stata(path, write_index=False),
    "Stata: 118": lambda path: FLAT.to_stata(path, write_index=False, version=118),
    "SPSS": lambda path: need("pyreadstat").write_sav(FLAT, str(path)),
    "featureCounts": wide("Geneid", "/home/ann/{}.sorted.bam", **PLACES),
    "HTSeq or STAR": lambda path: path.write_text(BY_GENE.to_csv() + "__no_feature,1,2,3,4\n"),
    "MaxQuant": wide("Protein IDs", "LFQ intensity {}", Peptides=3, Intensity=9),
    "FragPipe": wide("Protein ID", "{} MaxLFQ Intensity", **{"Protein Probability": 1}),
    "Spectronaut": wide("PG.ProteinGroups", "[1] {}.raw.PG.Quantity"),
    "Spectronaut: long": long("R.FileName", "PG.ProteinGroups", "PG.Quantity"),
    "DIA-NN": wide(
        "Protein.Group", r"D:\ann\{}.raw", **{"First.Protein.Description": "", "N.Sequences": 3}
    ),
    "DIA-NN: long": long(
        "Run", "Protein.Group", "PG.MaxLFQ", **{"Protein.Ids": "x", "Q.Value": 0.001}
    ),
    "Proteome Discoverer": wide("Accession", "Abundances (Grouped): {}", **{"# PSMs": 3}),
    "a qPCR instrument": long("Sample Name", "Target Name", "CT", Task="UNKNOWN", Tm1=81.5),
    "Olink": long("SampleID", "OlinkID", "NPX", LOD=np.linspace(0, 1, 24)),
}


@pytest.fixture(params=SAVERS)
def saved(request, tmp_path):
    """The file's name says nothing of its format."""
    given = SAVERS[request.param](tmp_path / "study")
    return given if isinstance(given, InMemory) else tmp_path / "study"


def test_every_reader_is_registered_and_tried():
    modules = pkgutil.walk_packages(readers.__path__, f"{readers.__name__}.")
    spaces = [vars(importlib.import_module(module.name)) for module in modules]
    assert {space["FORMAT"] for space in spaces if "FORMAT" in space} == set(FORMATS)
    assert {space["EXPORT"] for space in spaces if "EXPORT" in space} == set(EXPORTS)
    names = {format.name for format in FORMATS} | {export.program for export in EXPORTS}
    assert names == {name.partition(":")[0] for name in SAVERS}


def test_the_study_comes_back(saved, said, tmp_path):
    sheet = InMemory("sheet", pd.DataFrame({"diet": list("qqpp")}, SAMPLES[::-1]))
    data = readers.read_table(TableOptions(data=saved, metadata=sheet))
    assert (list(data.samples), list(data.features)) == (SAMPLES, GENES)
    assert_allclose(sparse.csr_array(data.values).toarray(), STUDY)
    assert data.metadata.to_dict("list") == {"diet": list("ppqq")}
    assert not any(str(tmp_path) in sentence or "ann" in sentence for sentence in said(data))


def test_too_many_values_are_refused(saved, monkeypatch):
    monkeypatch.setitem(LIMITS, "values", 20)
    monkeypatch.setitem(sys.modules, "dask", None)  # or an AnnData would be streamed
    with pytest.raises(ReportError, match="too large"):
        readers.read_table(TableOptions(data=saved))


def test_damage_gives_a_dataset_or_a_refusal(saved):
    if isinstance(saved, InMemory):
        return
    files = [saved] if saved.is_file() else sorted(it for it in saved.rglob("*") if it.is_file())
    content = files[-1].read_bytes()
    for length in (0, 7, len(content) // 2, len(content) - 3):
        files[-1].write_bytes(content[:length])
        try:
            data = readers.read_table(TableOptions(data=saved))
        except ReportError as error:
            assert "\n" not in str(error)
        else:
            assert data.values.shape == (len(data.samples), len(data.features))


@pytest.mark.parametrize(
    ("saver", "package", "extra"),
    [
        ("an AnnData file", "h5py", "h5ad"),
        ("an AnnData in Zarr", "zarr", "h5ad"),
        ("Parquet or Feather: Parquet", "pyarrow", "arrow"),
        ("R data: rds", "rdata", "r"),
        ("SPSS", "pyreadstat", "spss"),
    ],
)
def test_a_missing_extra_is_named(refusal, tmp_path, monkeypatch, saver, package, extra):
    SAVERS[saver](tmp_path / "study")
    monkeypatch.setitem(sys.modules, package, None)
    assert f"extra '{extra}'. Install it with: pip install {package}" in refusal(tmp_path / "study")


def test_a_workspace_may_hold_its_own_sample_sheet(read):
    need("rdata")
    path = ORACLES / "workspace.RData"
    design = read(path, metadata=path, metadata_sheet="design").metadata
    assert design["stage"].min() == "early"
    assert list(design["cage"]) == ["7", "7", "9", "9"]
    assert list(design["day"].fillna("")) == ["2024-03-01", "2024-03-01", "2024-03-02", ""]
