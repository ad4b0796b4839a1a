"""A small valid input for each parser: its files by name, of which the first is the one to name."""

import json
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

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
R_FILES = Path(__file__).parent / "readers/oracles"


def r_file(name):
    import gzip

    pytest.importorskip("rdata")
    content = (R_FILES / name).read_bytes()
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content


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

FRONT_MATTER = """---
title: "A lesson"
author:
  - name: {given: A, family: B}
date: last-modified
lang: en
bibliography: [a.bib]
execute: {echo: false, enabled: true}
format:
  html: {fig-width: 4.5, code-fold: show}
  pdf: {papersize: letter, include-in-header: {text: x}}
---
"""
CODE = (
    '#| tags: [parameters]\n#| layout-ncol: 2\n#| fig-cap: "A"\nn = 3\nname: str = "a"\nks = [1]\n'
)
PROSE = (
    "# One\n\nSee `{python} n` and @a.\n\n{{< include _part.qmd >}}\n\n"
    f"```{{python echo=FALSE}}\n{CODE}```\n\n- ~~~\n  shown\n  ~~~\n"
)
BIBTEX = r"""@string{j = "A Journal"}
@article{a, author = {M{\"u}ller, Jr., A.-B. and van der Berg, C. and others}, year = 2004,
  title = {On $x^2$ and {\em more}}, journal = j, pages = {1--9}, doi = {10.1/x}, crossref = {b}}
@book{b, editor = {{A Society}}, title = "A \& B", edition = 2, url = {https://example.org/~a}}
"""
OUTPUTS = [
    {"output_type": "stream", "name": "stdout", "text": ["3\n"]},
    {"output_type": "error", "ename": "E", "evalue": "e"},
    {"output_type": "execute_result", "data": {"text/html": ["<b>3</b>"]}, "metadata": {}},
    {"output_type": "display_data", "data": {"image/png": "iVBORw0KGgo="}, "metadata": {}},
]
NOTEBOOK = {
    "nbformat": 4,
    "metadata": {"kernelspec": {"language": "python"}},
    "cells": [
        {"cell_type": "raw", "source": "---\ntitle: A\n---", "metadata": {"format": ""}},
        {
            "cell_type": "markdown",
            "source": ["# One\n", "![](attachment:a.png)"],
            "attachments": {"a.png": {"image/png": "iVBORw0KGgo="}},
        },
        {"cell_type": "code", "source": CODE, "outputs": OUTPUTS, "metadata": {"tags": ["x"]}},
    ],
}
REPORT = """title = "A report"
accent = "#1d5f99"
bibliography = ["a.bib"]
[chapters.pca]
data = "a.csv"
exclude = ["a", "b"]
fetched = {data = "b.csv"}
[chapters.lesson]
source = "a.qmd"
n = 4
[sources."b.csv"]
url = "http://127.0.0.1/b.csv"
shape = [3, 4]
"""
BOOK = """project: {type: book}
book:
  title: A book
  date: today
  chapters:
    - a.qmd
    - part: Two
      chapters: [{file: a.qmd}]
  appendices: [a.qmd]
"""
SITE = 'project:\n  render: ["*.qmd", "!drafts/", "./a.qmd"]\nwebsite: {title: A site}\n'
LESSON = {"a.qmd": FRONT_MATTER + PROSE, "_part.qmd": "A part.\n", "a.bib": BIBTEX}
SETTINGS = "n=5\nname=b\nks=[2, 3]\npca.exclude=a,b\npca.data=a.csv\ncomponents=3\nas-is=true"
PROJECTS = {
    "qmd": lambda: LESSON,
    "ipynb": lambda: {"a.ipynb": json.dumps(NOTEBOOK)},
    "report.toml": lambda: {"report.toml": REPORT, **LESSON},
    "book": lambda: {"_quarto.yml": BOOK, **LESSON},
    "website": lambda: {"_quarto.yml": SITE, **LESSON},
    "--set": lambda: {"report.toml": REPORT, "set": SETTINGS, **LESSON},
}
BIBLIOGRAPHIES = {
    "BibTeX": lambda: {"a.qmd": "---\nbibliography: a.bib\n---\n@a @b", "a.bib": BIBTEX}
}
