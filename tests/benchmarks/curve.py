"""Measure `eigenreport.principal_curve`: `python tests/benchmarks/curve.py [PART ...]`.

speed     beside R's princurve, on the same points; neither's start-up or reading is timed
scaling   time and extra memory from 10,000 to 1,000,000 points in 10 dimensions
accuracy  |Spearman| with the true order, as median (worst) over seeds

The peer needs `Rscript` and its princurve package.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import timeit
import tracemalloc
from pathlib import Path

import numpy as np

from eigenreport import principal_curve

TESTS = Path(__file__).parents[1]
sys.path.insert(0, str(TESTS))

from shapes import SHAPES, TROUBLES, recovery, time_course, troubled  # noqa: E402

CLASSICAL = {"df": 5, "start": "pca"}

# Fits each of a stack of tables, and writes for each the seconds it took and then its pseudotimes.
PRINCURVE = """
arguments <- commandArgs(TRUE)
size <- as.integer(arguments[3:6])
input <- file(arguments[1], "rb")
output <- file(arguments[2], "wb")
invisible(loadNamespace("princurve"))
for (table in seq_len(size[1])) {
  x <- matrix(readBin(input, "double", size[2] * size[3]), size[2], byrow = TRUE)
  thinning <- if (size[4] > 0) size[4] else FALSE
  seconds <- system.time(fit <- princurve::principal_curve(x, approx_points = thinning))[[3]]
  writeBin(unname(c(seconds, fit$lambda)), output)
}
close(output)
"""


def princurve(tables, approx_points=0):
    """The seconds that princurve takes on each table, and its pseudotimes."""
    stack = np.array(tables)
    with tempfile.TemporaryDirectory() as folder:
        script, points, results = (Path(folder) / name for name in ("fit.R", "in", "out"))
        script.write_text(PRINCURVE)
        stack.tofile(points)
        sizes = map(str, [*stack.shape, approx_points])
        subprocess.run(["Rscript", script, points, results, *sizes], check=True)
        answers = np.fromfile(results).reshape(len(stack), -1)
    return answers[:, 0], answers[:, 1:]


def parabola(n, d):
    rng = np.random.default_rng(0)
    coordinates, noise = SHAPES["parabola"]
    points = np.pad(np.column_stack(coordinates(rng.uniform(size=n))), [(0, 0), (0, d - 2)])
    return points + rng.normal(0, noise, points.shape)


def best_time(points, options, repeats):
    return min(timeit.repeat(lambda: principal_curve(points, **options), number=1, repeat=repeats))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def speed():
    header("Points", "Our options", "Theirs", "princurve", "eigenreport", "Ratio")
    for d in (2, 10):
        for n, approx_points, ours in [(10_000, 0, [CLASSICAL]), (100_000, 100, [CLASSICAL, {}])]:
            points = parabola(n, d)
            theirs = princurve([points] * (3 if d == 2 else 1), approx_points)[0].min()
            for options in ours:
                seconds = best_time(points, options, repeats=5)
                row(
                    f"{n:,} × {d}",
                    '`df=5, start="pca"`' if options else "defaults",
                    f"`approx_points={approx_points}`" if approx_points else "defaults",
                    f"{theirs:.2f} s",
                    f"{seconds:.3f} s",
                    f"{theirs / seconds:.0f}×",
                )


def scaling():
    header("Points", '`df=5, start="pca"`', "Extra memory", "Defaults", "Extra memory")
    for n in (10_000, 100_000, 1_000_000):
        points, cells = parabola(n, 10), []
        for options in (CLASSICAL, {}):
            tracemalloc.start()
            principal_curve(points, **options)
            _, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            cells += [f"{best_time(points, options, 2):.3f} s", f"{peak / points.nbytes:.1f}×"]
        row(f"{n:,} × 10", *cells)


def draws(name, n, trouble):
    return (troubled(name, n, trouble, np.random.default_rng(seed)) for seed in range(20))


def median_and_worst(scores):
    return f"{np.median(scores):.3f} ({min(scores):.2f})"


def our_recovery(name, n, trouble):
    return median_and_worst(
        [recovery(principal_curve(X).pseudotime, truth) for X, truth in draws(name, n, trouble)]
    )


def their_recovery(name, n):
    tables, truths = zip(*draws(name, n, "none"), strict=True)
    return median_and_worst(list(map(recovery, princurve(tables)[1], truths)))


def accuracy():
    header("Shape", "princurve, 1,000", "1,000", "400, all troubles")
    for name in SHAPES:
        ours = our_recovery(name, 1000, "none"), our_recovery(name, 400, "all")
        row(name, their_recovery(name, 1000), *ours)

    cases = [(400, trouble) for trouble in TROUBLES[:-1]] + [(100_000, "none"), (100_000, "all")]
    header("Shape", *(f"{n:,}, {trouble}" for n, trouble in cases))
    for name in ("sine", "hairpin", "spiral", "helix"):
        row(name, *(our_recovery(name, n, trouble) for n, trouble in cases))

    header("PC1–PC2 of", "princurve", "eigenreport")
    study = Path(os.environ.get("EIGENREPORT_DATA", "."), "exp_data.csv")
    tables = [TESTS.parent / "data" / "tcell.csv", TESTS / "data" / "tcell34.csv", study]
    for path in filter(Path.exists, tables):
        scores, time = time_course(path)
        fits = princurve([scores[:, :2]])[1][0], principal_curve(scores[:, :2]).pseudotime
        row(path.name, *(f"{recovery(pseudotime, time):.3f}" for pseudotime in fits))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, scaling, accuracy)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all three")
    chosen = parser.parse_args().parts or parts
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, NumPy {np.__version__}")
    for name in chosen:
        parts[name]()
