"""Many cells from .h5ad to HTML: `python tests/benchmarks/atlas.py [--peer PYTHON] [--cells N…]`.

Whole processes, with no cache. PYTHON is an interpreter that has scanpy, which reads, normalises,
logs, picks variable genes, finds 30 components and plots them; it is left out past 200,000 cells.
Two sizes that are both streamed show how the cost grows. The cluster has two workers on this
machine, whose memory is not counted.
"""

import argparse
import tempfile
from contextlib import chdir
from pathlib import Path

import numpy as np
from processes import compile_package, measure, print_header, print_row

from commands import cells

MOST_FOR_THE_PEER = 200_000
SCANPY = """
import sys
import scanpy as sc

cells = sc.read_h5ad("cells.h5ad")
sc.pp.normalize_total(cells)
sc.pp.log1p(cells)
sc.pp.highly_variable_genes(cells, n_top_genes=int(sys.argv[1]) or None)
sc.pp.pca(cells, n_comps=30)
sc.pl.pca(cells, color="day", show=False).figure.savefig("pca.png")
"""


def run(n, folder, peer, with_cluster):
    def row(name, command, is_ours=True):
        seconds, peak = measure(command + " --no-cache --only html" * is_ours, folder, memory=True)
        page = f"{(folder / 'site/index.html').stat().st_size / 1e6:.1f} MB" if is_ours else ""
        print_row(f"{n:,}", name, f"{seconds:.1f} s", f"{peak:,.0f} MB", page)

    row("`pca`", "eigenreport pca cells.h5ad")
    if n > MOST_FOR_THE_PEER:
        row("`trajectory`", "eigenreport trajectory cells.h5ad --replace")
    elif peer:
        (folder / "peer.py").write_text(SCANPY)
        row("scanpy, 2,000 genes as we use", f"{peer} peer.py 2000", False)
        row("scanpy, the fewer genes of its default", f"{peer} peer.py 0", False)
    if with_cluster:
        from distributed import LocalCluster

        where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        with LocalCluster(n_workers=2, threads_per_worker=1, **where) as cluster:
            address = cluster.scheduler_address
            row("`pca --scheduler`", f"eigenreport pca cells.h5ad --replace --scheduler {address}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer")
    parser.add_argument("--cells", type=int, nargs="+", default=[100_000, 500_000, 1_000_000])
    given = parser.parse_args()
    compile_package()
    print_header("Cells", "Program", "Time", "Peak memory", "index.html")
    for n in given.cells:
        with tempfile.TemporaryDirectory() as scratch:
            (folder := Path(scratch) / "work").mkdir()
            with chdir(folder):
                cells(n, 2_000, np.random.default_rng(0))
            run(n, folder, given.peer, n == max(given.cells) > MOST_FOR_THE_PEER)


if __name__ == "__main__":
    main()
