"""Time `eigenreport.pca` beside scikit-learn's fastest solver: `python tests/benchmarks/pca.py`.

Each table is ten components plus noise. One run of each solver that suits it finds the fastest.
That and ours then take turns, and the best of `--repeats` counts.
The error is the largest difference from the true eigenvalues, as a share of the first; the truth
is a full SVD, or for the sparse table scikit-learn's, whose two solvers for it are exact.
"""

import argparse
import os
import platform
import time
import tracemalloc

import numpy as np
import sklearn
from scipy import sparse
from sklearn.decomposition import PCA

from eigenreport import pca


def dense_table(n, p):
    random = np.random.default_rng(0)
    signal = random.normal(size=(n, 10)) @ random.normal(size=(10, p))
    return signal + 3 * random.normal(size=(n, p))


def sparse_table(n, p, rows_at_once=5_000):
    """Ten cell types, with a tenth of the entries non-zero."""
    random = np.random.default_rng(0)
    rates = random.beta(2, 18, size=(10, p))
    parts = []
    for _ in range(n // rows_at_once):
        seen = random.random((rows_at_once, p)) < rates[random.integers(10, size=rows_at_once)]
        parts.append(sparse.csr_array(seen, dtype=float))
    X = sparse.vstack(parts, format="csr")
    X.data = random.gamma(4, size=X.nnz)
    return X


CASES = [
    ("200 × 50,000", lambda: dense_table(200, 50_000), None),
    ("10,000 × 2,000, 50 components", lambda: dense_table(10_000, 2_000), 50),
    ("500,000 × 100", lambda: dense_table(500_000, 100), None),
    ("500,000 × 100, 10 components", lambda: dense_table(500_000, 100), 10),
    ("100,000 × 2,000 sparse, 50 components", lambda: sparse_table(100_000, 2_000), 50),
]


def seconds(function):
    time.sleep(0.2)  # until the last run's BLAS threads have stopped spinning
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def fastest_peer(X, n_components):
    n, p = X.shape
    solvers = ["covariance_eigh"] * (p <= n) + ["arpack"] * bool(n_components)
    if not sparse.issparse(X):
        solvers.append("randomized" if n_components else "full")
    peers = [PCA(n_components, svd_solver=solver, random_state=0) for solver in solvers]
    return min(peers, key=lambda peer: seconds(lambda: peer.fit_transform(X)))


def measure(X, n_components, repeats):
    peer = fastest_peer(X, n_components)
    runs = (lambda: pca(X, n_components), lambda: peer.fit_transform(X))
    ours, theirs = np.min([[seconds(run) for run in runs] for _ in range(repeats)], axis=0)

    tracemalloc.start()
    found = pca(X, n_components).explained_variance
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()

    if sparse.issparse(X):
        truth = peer.explained_variance_
    else:
        truth = np.linalg.svd(X - X.mean(axis=0), compute_uv=False) ** 2 / (len(X) - 1)
    errors = [
        f"{np.abs(values - truth[: len(values)]).max() / truth[0]:.0e}"
        for values in (found, peer.explained_variance_)
    ]
    return [
        f"{ours:.2f} s",
        f"{theirs:.2f} s, {peer.svd_solver}",
        f"{theirs / ours:.1f}×",
        f"{megabytes:.0f} MB",
        *errors,
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, NumPy {np.__version__}, "
        f"scikit-learn {sklearn.__version__}\n"
    )
    print("| Table | Ours | scikit-learn | Speed-up | Our peak memory | Our error | Its error |")
    print("|---" * 7 + "|")
    for name, make, n_components in CASES:
        print("|", " | ".join([name, *measure(make(), n_components, repeats)]), "|", flush=True)


if __name__ == "__main__":
    main()
