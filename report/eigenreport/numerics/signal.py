"""How many components stand above noise: parallel analysis (Horn 1965; Buja and Eyuboglu 1992)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .matrices import Array
from .passes import stores_sparse
from .pca import PCA

SHUFFLES = 20
MARGIN = 4  # standard deviations of the noise eigenvalue; pure noise passes about 1% of the time
LATER_MARGIN = 2  # later components compete with tables that kept the first one's variance
CLIFF = 4  # how many times the next one's variance marks the last component above a floor of noise
MOST_CELLS_TO_SHUFFLE = 300_000
MOST_CELLS_WITH_SPIKES = 3_000_000
SPIKE, SPIKY_COLUMNS = 0.2, 0.25  # shares: of a column's variance, and of the columns
LEVELS_TO_PREDICT = 50


@dataclass(frozen=True, eq=False)
class Signal:
    """The result of `parallel_analysis`.

    Attributes:
        count: how many components, from the first on, have more variance than noise would give.
        threshold: the variance that each of the fit's components has to exceed.
        shuffles: how many shuffled tables gave the threshold; 0 if it was predicted by formula.
    """

    count: int
    threshold: Array
    shuffles: int


def parallel_analysis(
    X: Any, fit: PCA, seed: int = 0, squared_lengths: Array | None = None
) -> Signal:
    """Compare `fit = pca(X, ...)` with tables that have X's columns but no correlations.

    Small tables are shuffled. For large ones, dense or sparse, random matrix theory predicts what
    shuffling would give. Neither depends on the order of the rows. The count is cautious: a weak
    component can hide behind much stronger ones, unless the spectrum drops sharply after it.

    Args:
        X: samples × features.
        fit: its PCA.
        seed: of the shuffles.
        squared_lengths: of the centred rows, if they are known already.

    >>> from eigenreport import pca
    >>> random = np.random.default_rng(0)
    >>> X = random.normal(size=(60, 1)) + random.normal(size=(60, 8))
    >>> parallel_analysis(X, pca(X)).count
    1
    """
    if squared_lengths is None:
        squared_lengths = fit.centred(X).squared_lengths()
    n, p = len(squared_lengths), len(fit.mean)
    is_tall_and_dense = n >= p and n * p <= MOST_CELLS_WITH_SPIKES and not stores_sparse(X)
    if n * p <= MOST_CELLS_TO_SHUFFLE or (is_tall_and_dense and _has_spikes(fit.centred(X).rows())):
        shuffles = SHUFFLES
        centred = fit.centred(X).rows()
        threshold = shuffled_noise(centred, np.random.default_rng(seed))[: fit.n_components]
    else:
        shuffles = 0
        threshold = _predicted_noise(np.asarray(fit.feature_variance), n, fit.n_components)
    threshold += _uneven_noise(squared_lengths)
    variances = fit.explained_variance
    if count := _count_above(variances, threshold):
        threshold[count:] = np.minimum(threshold[count:], _cliff(variances, count, min(n - 1, p)))
    return Signal(_count_above(variances, threshold), threshold, shuffles)


def shuffled_noise(centred: Array, random: np.random.Generator) -> Array:
    """The variance that each component reaches by chance once every column is shuffled alone."""
    columns = np.sort(centred.T)  # forget the order in which the samples came
    spectra = [_variances(random.permuted(columns, axis=1)) for _ in range(SHUFFLES)]
    margins = np.where(np.arange(len(spectra[0])) == 0, MARGIN, LATER_MARGIN)
    return np.mean(spectra, axis=0) + margins * np.std(spectra, axis=0, ddof=1)


def _has_spikes(centred: Array) -> bool:
    """Two columns that each hang on one value correlate wholly if it is the same sample's."""
    squares = centred**2
    return bool(np.mean(squares.max(axis=0) > SPIKE * squares.sum(axis=0)) > SPIKY_COLUMNS)


def _count_above(variances: Array, threshold: Array) -> int:
    above = variances > threshold * (1 + 1e-9)  # a tie must not hang on rounding
    return int(np.cumprod(above).sum())


def _cliff(variances: Array, found: int, rank: int) -> float:
    """The level of a sheer drop in the spectrum's first half, past the components found so far.

    Shuffling spreads the variance of strong components over all, and so hides weaker ones. If the
    spectrum then drops to a level floor, the floor is the noise.
    """
    for k in range(found + 1, min(rank // 2, len(variances) - 2) + 1):
        last, floor, below = variances[k - 1 : k + 2]
        if last > CLIFF * floor and floor < 2 * below:
            return float(CLIFF * floor)
    return np.inf


def _variances(columns: Array) -> Array:
    p, n = columns.shape
    gram = columns @ columns.T if p < n else columns.T @ columns
    return np.linalg.eigvalsh(gram)[::-1] / (n - 1)


def _uneven_noise(squared_lengths: Array) -> float:
    """What shuffling evens out: in a wide table, each noisier sample makes a component of its own.

    Shallow libraries are the usual case. The upper quartile stands for them and ignores outliers.
    """
    n = len(squared_lengths)
    excess = float(np.quantile(squared_lengths, 0.75) - squared_lengths.mean())
    excess *= n / max(n - 2, 1)  # centring hides 2/n of it
    return max(excess, 0) / (n - 1)


def _predicted_noise(variances: Array, n: int, count: int) -> Array:
    """Eigenvalues interlace: the k-th is at most the first without the k − 1 widest columns."""
    widest_first = np.sort(variances[variances > 0])[::-1]
    levels = [_noise_edge(widest_first[k:], n - 1) for k in range(min(count, LEVELS_TO_PREDICT))]
    return np.pad(levels, (0, count - len(levels)), mode="edge")


def _noise_edge(variances: Array, df: int) -> float:
    """The largest eigenvalue that independent columns of these variances reach by chance.

    The edge of the Marchenko–Pastur law, as in Dobriban and Owen's (2019) deterministic parallel
    analysis, plus a margin in units of the Tracy–Widom fluctuation about it (El Karoui 2007).
    """
    low, high = 0.0, 1 / variances.max()
    for _ in range(20):  # bisect for the z at which the pulls' squares sum to df
        z = (low + high) / 2
        pull = 1 / (1 - z * variances) - 1
        low, high = (z, high) if pull @ pull < df else (low, z)
    edge = (1 + pull.sum() / df) / z
    fluctuation = np.cbrt((1 + pull @ pull**2 / df) / df**2) / z
    return float(edge + MARGIN * fluctuation)
