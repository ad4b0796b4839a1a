"""50,000 cells from .h5ad to a report, beside scanpy's way from there to diffusion pseudotime.

`python tests/benchmarks/cells.py PYTHON`, where PYTHON is an interpreter that has scanpy. Version
1.11 fails with the newest pynndescent. Both are whole processes; ours has no cache and writes the
site and the PDFs.
"""

import json
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
from processes import compile_package, measure, print_header, print_row

from commands import cells

SCANPY = """
import scanpy as sc

cells = sc.read_h5ad("cells.h5ad")
sc.pp.normalize_total(cells)
sc.pp.log1p(cells)
sc.pp.pca(cells, n_comps=30)
sc.pp.neighbors(cells)
sc.tl.diffmap(cells)
cells.uns["iroot"] = int(cells.obs.day.argmin())
sc.tl.dpt(cells)
cells.obs.dpt_pseudotime.to_csv("dpt.csv")
"""


def main(python):
    compile_package()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "work"
        folder.mkdir()
        with chdir(folder):
            cells(50_000, 2_000, np.random.default_rng(0))
        (folder / "peer.py").write_text(SCANPY)
        day = anndata.read_h5ad(folder / "cells.h5ad", backed="r").obs.day

        def print_result(name, seconds, peak, pseudotime):
            agreement = pseudotime.corr(day, method="spearman")
            print_row(name, f"{seconds:.1f} s", f"{peak:,.0f} MB", f"{agreement:.3f}")

        print_header("Program", "Time", "Peak memory", "Spearman with the day")
        for flags in ("", " --time day"):
            cost = measure(f"eigenreport trajectory cells.h5ad --no-cache{flags}", folder, True)
            results = json.loads((folder / "site" / "results.json").read_text())["trajectory"]
            print_result(f"`trajectory{flags}`", *cost, pd.Series(results["pseudotime"]))
        cost = measure(f"{python} peer.py", folder, memory=True)
        print_result("scanpy", *cost, pd.read_csv(folder / "dpt.csv", index_col=0).dpt_pseudotime)


if __name__ == "__main__":
    main(*sys.argv[1:])
