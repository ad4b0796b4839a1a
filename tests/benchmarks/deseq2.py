"""Our whole HTML report beside DESeq2's one plot: `python tests/benchmarks/deseq2.py`.

Whole processes in turn, on the same files. It needs R with DESeq2; airway is in ../shared/studies.
"""

import statistics
import tempfile
from contextlib import chdir
from pathlib import Path

import numpy as np
from processes import compile_package, measure, print_header, print_row

from commands import counts

STUDIES = Path(__file__).resolve().parents[3] / "shared" / "studies"
ROUNDS = 3
PLOT = """
suppressPackageStartupMessages(library(DESeq2))
given <- commandArgs(trailingOnly = TRUE)
reads <- read.csv(given[1], row.names = 1, sep = if (grepl("tsv$", given[1])) "\\t" else ",")
sheet <- read.csv(given[2], row.names = 1)
stable <- vst(DESeqDataSetFromMatrix(round(reads), sheet, ~1))
ggplot2::ggsave("pca.png", plotPCA(stable, intgroup = given[3]), width = 6, height = 4)
"""


def compare(title, table, sheet, group, folder):
    ours = f"eigenreport pca {table} --metadata {sheet} --only html"
    commands = f"rm -rf site .eigenreport_cache; {ours}", f"Rscript plot.R {table} {sheet} {group}"
    (folder / "plot.R").write_text(PLOT)
    rounds = [[measure(command, folder)[0] for command in commands] for _ in range(ROUNDS)]
    we, they = map(statistics.median, zip(*rounds, strict=True))
    print_row(title, f"{we:.2f} s", f"{they:.2f} s", f"{they / we:.1f}×")


def main():
    compile_package()
    print_header("Counts", "eigenreport", "DESeq2", "Ratio")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "work"
        folder.mkdir()
        if STUDIES.is_dir():
            files = STUDIES / "airway.csv.gz", STUDIES / "airway_sheet.csv"
            compare("airway, 64,102 genes × 8 samples", *files, "dex", folder)
        with chdir(folder):
            counts(20_000, 100, np.random.default_rng(0))
        compare("20,000 genes × 100 samples", "counts.tsv", "samples.csv", "batch", folder)


if __name__ == "__main__":
    main()
