"""Time each one-line command on small and large inputs: `python tests/benchmarks/commands.py`.

Whole processes, with no cache, writing the site and the PDFs. Arguments pick the rows whose
description holds them.
"""

import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import numpy as np
import pandas as pd
from processes import compile_package, measure, print_header, print_row


def counts(genes, samples, random):
    batch = np.arange(samples) % 4
    levels = random.normal(4, 2, (genes, 1)) + random.normal(0, 0.4, (genes, 4))[:, batch]
    names = [f"s{number}" for number in range(samples)]
    reads = random.poisson(np.exp(levels) * random.uniform(0.3, 3, samples))
    pd.DataFrame(reads, [f"ENSG{g:011}" for g in range(genes)], names).to_csv(
        "counts.tsv", sep="\t"
    )
    pd.DataFrame({"sample": names, "batch": batch}).to_csv("samples.csv", index=False)
    return "pca counts.tsv --metadata samples.csv"


def survey(rows, columns, random):
    values = random.normal(size=(rows, 3)) @ random.normal(size=(3, columns))
    values += random.normal(size=values.shape)
    values[random.random(values.shape) < 0.03] = np.nan
    table = pd.DataFrame(values.round(3)).add_prefix("item_")
    table.assign(region=random.choice(list("NESW"), rows)).to_csv("survey.csv", index=False)
    return "pca survey.csv"


def cells(n, genes, random):
    """Counts along a path, a tenth of them not zero."""
    import anndata
    from scipy import sparse

    time, peaks, blocks = random.random(n), random.random(genes), []
    for some in np.array_split(time, n // 1000):
        rates = 0.03 + 0.26 * np.exp(-(((some[:, None] - peaks) / 0.2) ** 2))
        blocks.append(sparse.csr_matrix(random.poisson(rates).astype("float32")))
    described = pd.DataFrame({"day": (7 * time).astype(int)}, [f"cell{i}" for i in range(n)])
    named = pd.DataFrame(index=[f"ENSG{g:011}" for g in range(genes)])
    anndata.AnnData(sparse.vstack(blocks), described, named).write_h5ad("cells.h5ad")
    return "trajectory cells.h5ad --time day"


def photos(n, side, random):
    person = np.arange(n) // 10
    looks = random.normal(size=(n // 10, side, side)).cumsum(axis=1).cumsum(axis=2)
    images = looks[person] + random.normal(size=(n, side, side)).cumsum(axis=1) * 3
    np.savez("photos.npz", images=images.astype("float32"), person=person)
    return "faces photos.npz"


def points(n, columns, random):
    pd.DataFrame(random.normal(size=(n, columns)).cumsum(axis=1).round(4)).add_prefix("v").to_csv(
        "points.csv", index=False
    )
    return "line points.csv"


CASES = [
    (
        "`pca`, counts of {:,} genes × {:,} samples",
        counts,
        [(2_000, 12), (20_000, 100), (20_000, 1_000)],
    ),
    ("`pca`, {:,} rows × {:,} columns, 3% gaps", survey, [(200, 10), (20_000, 30), (200_000, 30)]),
    ("`trajectory`, {:,} cells × {:,} genes, sparse", cells, [(10_000, 2_000), (100_000, 2_000)]),
    ("`faces`, {0:,} images of {1} × {1}", photos, [(100, 32), (1_000, 64), (5_000, 64)]),
    ("`line`, {:,} rows × {} columns", points, [(100, 2), (500_000, 2)]),
]


def main():
    compile_package()
    print_header("Command and input", "Time", "Peak memory", "report.pdf", "report.html")
    for title, make, sizes in CASES:
        for size in sizes:
            if not all(word in title.format(*size) for word in sys.argv[1:]):
                continue
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch) / "work"
                folder.mkdir()
                with chdir(folder):
                    command = make(*size, np.random.default_rng(0))
                seconds, peak = measure(f"eigenreport {command} --no-cache", folder, memory=True)
                weights = [
                    (folder / "site" / f"report.{kind}").stat().st_size for kind in ("pdf", "html")
                ]
                megabytes = (f"{weight / 1e6:.1f} MB" for weight in weights)
                print_row(title.format(*size), f"{seconds:.1f} s", f"{peak:,.0f} MB", *megabytes)


if __name__ == "__main__":
    main()
