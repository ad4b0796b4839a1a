"""Time each call of the library at two sizes: `python tests/benchmarks/library.py`.

The growth is ten where the cost follows the work. Arguments pick the rows whose name holds them.
"""

import sys
import tempfile
import time

import numpy as np
import pandas as pd
from processes import print_header, print_row

import eigenreport
from eigenreport.numerics import association, imputation, normalisation, outliers, signal
from eigenreport.numerics import trajectory as along

random = np.random.default_rng(0)


def table(n, p=50):
    return random.normal(size=(n, 4)) @ random.normal(size=(4, p)) + random.normal(size=(n, p))


def gappy(n):
    return np.where(random.random((n, 50)) < 0.05, np.nan, table(n))


def reads(n):
    return random.poisson(np.exp(random.normal(3, 2, 20_000)) * random.uniform(1, 3, (n, 1)))


def arc(n):
    turn = random.uniform(0, 4, n)
    points = np.column_stack([np.cos(turn), np.sin(turn)]) @ random.normal(size=(2, 5))
    return points + random.normal(0, 0.05, points.shape)


def star(n):
    return np.eye(5)[random.integers(3, size=n)] * random.random((n, 1)) + table(n, 5) / 100


def fitted(X):
    return X, eigenreport.pca(X, 10)


def traced(n):
    points = arc(n)
    return points, eigenreport.principal_curve(points)


def described(n, columns=4):
    sheet = pd.DataFrame(random.choice(list("abc"), (n, columns))).add_prefix("factor")
    return table(n), sheet


def named(length):
    return (pd.DataFrame(reads(12)).add_suffix(" of a gene" * (length // 10)),)


def report(data, sheet=None, analysis="pca"):
    with tempfile.TemporaryDirectory() as site:
        eigenreport.report(data, analysis, metadata=sheet, only="html").save(site)


# A name, what grows, its usual size, what makes the arguments, and the call.
CALLS = [
    ("pca", "rows", 20_000, lambda n: (table(n),), eigenreport.pca),
    ("pca, 10 components", "columns", 5_000, lambda p: (table(200, p), 10), eigenreport.pca),
    ("principal_curve", "points", 20_000, lambda n: (arc(n),), eigenreport.principal_curve),
    ("principal_tree", "points", 20_000, lambda n: (star(n),), eigenreport.principal_tree),
    ("judge", "points", 20_000, traced, along.judge),
    ("rank_intervals", "points", 20_000, traced, along.rank_intervals),
    (
        "feature_trends",
        "rows",
        20_000,
        lambda n: (table(n), random.random(n)),
        along.feature_trends,
    ),
    ("fill_iterative", "rows", 20_000, lambda n: (gappy(n),), imputation.fill_iterative),
    ("fill_low", "rows", 20_000, lambda n: (gappy(n),), imputation.fill_low),
    ("size_factors", "samples", 50, lambda n: (reads(n),), normalisation.size_factors),
    ("parallel_analysis", "rows", 20_000, lambda n: fitted(table(n)), signal.parallel_analysis),
    ("find_outliers", "rows", 20_000, lambda n: (*fitted(table(n)), 4), outliers.find_outliers),
    ("associate", "rows", 20_000, lambda n: (table(n, 8), np.arange(n) % 7), association.associate),
    ("report and save, pca", "rows", 10_000, described, report),
    ("report and save, pca", "metadata columns", 20, lambda k: described(200, k), report),
    ("report and save, pca", "letters in a name", 40, named, report),
    ("report and save, trajectory", "rows", 5_000, lambda n: (arc(n), None, "trajectory"), report),
]


def seconds(call, arguments):
    started = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - started


def main():
    print_header("Call", "Usual size", "Time", "At ten times", "Growth")
    for name, unit, size, make, call in CALLS:
        if all(word in name for word in sys.argv[1:]):
            usual = min(seconds(call, make(size)) for _ in range(2))  # the first one imports
            large = seconds(call, make(10 * size))
            times = f"{usual:.3f} s", f"{large:.3f} s", f"{large / usual:.0f}×"
            print_row(f"`{name}`", f"{size:,} {unit}", *times)


if __name__ == "__main__":
    main()
