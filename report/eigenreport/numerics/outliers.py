"""Samples that lie far out along the components, or far from them (Hubert et al. 2005)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainccinv, stdtrit

from .matrices import Array
from .pca import PCA

FALSE_ALARM = 0.01  # the chance that a whole table of normal data has a sample past a cutoff
LEAST_EXCESS = 1.5  # over many features, a sample only slightly noisier is already beyond chance
MAD_TO_DEVIATION = 1.4826
MAD_EFFICIENCY = 0.37  # a MAD of n values is as steady as a standard deviation of 0.37 n
MOST_MASKED = 20  # and a fifth of the samples; more are a group
MOST_ROWS_TO_UNMASK = 3000
FEWEST_FOR_A_TAIL = 100
LONGEST_TAIL = 150
WIDE_STEP = 3  # times the usual one, which an exponential tail passes one time in twenty


@dataclass(frozen=True, eq=False)
class Outliers:
    """The result of `find_outliers`; each array has one entry a sample.

    Attributes:
        score_distance: the Mahalanobis distance from the centre, within the components.
        orthogonal_distance: the distance from the components, in the fit's (scaled) units.
        score_cutoff, orthogonal_cutoff: what clean data of this size stays within.
        flagged: whether either distance is past its cutoff.
    """

    score_distance: Array
    orthogonal_distance: Array
    score_cutoff: float
    orthogonal_cutoff: float
    flagged: NDArray[np.bool_]

    @property
    def excess(self) -> Array:
        """The larger of the two distances, in times its cutoff."""
        orthogonal = self.orthogonal_distance / (self.orthogonal_cutoff or np.inf)
        return np.maximum(self.score_distance / self.score_cutoff, orthogonal)


def find_outliers(
    X: Any, fit: PCA, n_components: int, squared_lengths: Array | None = None
) -> Outliers:
    """Measure each sample of `fit = pca(X, ...)` against its leading `n_components`.

    The cutoffs grow with the number of samples, so clean data of any size flags next to nothing.
    If several far samples hide each other, the score distances are those from the rest.

    Args:
        X: samples × features.
        fit: its PCA.
        n_components: how many components describe a sound sample.
        squared_lengths: of the centred rows, if they are known already.

    >>> from eigenreport import pca
    >>> random = np.random.default_rng(0)
    >>> X = random.normal(size=(60, 1)) + random.normal(size=(60, 8))
    >>> X[7] += 20
    >>> np.flatnonzero(find_outliers(X, pca(X), 1).flagged).tolist()
    [7]
    """
    if n_components < 1:
        raise ValueError(f"n_components must be at least 1, not {n_components}")
    scores = np.asarray(fit.scores)[:, :n_components]
    n, k = scores.shape
    score_distance = np.sqrt(scores**2 @ (1 / fit.explained_variance[:k]))
    score_cutoff = _score_cutoff(n, k)

    lengths = fit.centred(X).squared_lengths() if squared_lengths is None else squared_lengths
    residuals = lengths - np.sum(scores**2, axis=1)
    orthogonal_distance = np.sqrt(np.where(residuals > 1e-12 * lengths.max(), residuals, 0))
    # One strong component left among the residuals gives them a longer tail than their bulk shows.
    next_deviation = np.sqrt(fit.explained_variance[k : k + 1].sum())
    orthogonal_cutoff = float(
        np.hypot(_bulk_cutoff(orthogonal_distance), next_deviation * _score_cutoff(n, 1))
    )

    score_cutoff = max(score_cutoff, _tail_cutoff(score_distance))
    if n <= MOST_ROWS_TO_UNMASK:
        score_distance, score_cutoff = _unmasked(scores, score_distance, score_cutoff)
    orthogonal_cutoff = max(orthogonal_cutoff, _tail_cutoff(orthogonal_distance))
    flagged = (score_distance > score_cutoff) | (orthogonal_distance > orthogonal_cutoff)
    return Outliers(score_distance, orthogonal_distance, score_cutoff, orthogonal_cutoff, flagged)


def _score_cutoff(n: int, k: int) -> float:
    """A sample pulls the fit towards itself, so its squared distance follows a beta law, not χ².

    No distance exceeds (n − 1)/√n. A sample with a component to itself comes close to that bound,
    which in a small table is below the usual χ² cutoff.
    """
    if n - k - 1 < 2:  # too few samples are left over to judge one by
        return float(np.sqrt(n - 1))
    return float(np.sqrt(betainccinv(k / 2, (n - k - 1) / 2, FALSE_ALARM / n) / n) * (n - 1))


def _unmasked(scores: Array, distances: Array, cutoff: float) -> tuple[Array, float]:
    """New distances and a new cutoff, if by those more samples stand far clear of the rest.

    Samples that are odd alike widen the spread by which each is judged. So the furthest is set
    aside, the rest are measured again, and so on (Rosner 1983).
    """
    n, k = scores.shape
    found, most_found = (distances, cutoff), max(int(np.sum(distances > cutoff)), 1)
    is_in, most = np.full(n, True), min(n // 5, MOST_MASKED, n - 3 * k)
    for count in range(n - 1, n - 1 - most, -1):
        is_in[np.argmax(distances * is_in)] = False
        distances = _distances_from(scores, is_in)
        share = betainccinv(k / 2, (count - k) / 2, FALSE_ALARM / n)
        cutoff = float(np.sqrt((count - 1 / count) * share / (1 - share)))  # for a newcomer
        is_far = distances > cutoff
        is_more = most_found < is_far.sum() <= most
        if is_more and distances[is_far].min() > LEAST_EXCESS * distances[~is_far].max():
            found, most_found = (distances, cutoff), int(is_far.sum())
    return found


def _distances_from(scores: Array, rows: NDArray[np.bool_]) -> Array:
    """Mahalanobis distances, by the mean and covariance of some of the rows."""
    centred = (scores - scores[rows].mean(axis=0)) / scores.std(axis=0)
    covariance = centred[rows].T @ centred[rows] / (rows.sum() - 1)
    precision = np.linalg.inv(covariance + 1e-6 * np.eye(len(covariance)))
    return np.sqrt(np.sum(centred @ precision * centred, axis=1))


def _bulk_cutoff(distances: Array) -> float:
    """Distances to the power 2/3 are near normal; the median and MAD ignore the outliers."""
    n = len(distances)
    roots = distances ** (2 / 3)
    centre = np.median(roots)
    deviation = MAD_TO_DEVIATION * np.median(np.abs(roots - centre))
    by_chance = (centre - deviation * stdtrit(MAD_EFFICIENCY * n, FALSE_ALARM / n)) ** 1.5
    return float(max(by_chance, LEAST_EXCESS * np.median(distances)))


def _tail_cutoff(distances: Array) -> float:
    """What the table's own tail does not lead up to. Skewed data pass a normal cutoff by the dozen.

    In an exponential tail, k times the step down from the k-th largest has one law for all k
    (Rényi 1953), and roots bring longer tails near to that. Outliers lie above a far wider step.
    """
    if len(distances) < FEWEST_FOR_A_TAIL:
        return 0.0
    count = min(len(distances) // 2, LONGEST_TAIL)
    tail, k = np.sqrt(np.sort(distances)[::-1][: count + 1]), np.arange(1, count + 1)
    steps = k * -np.diff(tail)
    usual = (steps.sum() - steps.cumsum()) / np.maximum(count - k, 1)
    limits = (tail[1:] + usual * (WIDE_STEP + 2 * np.log(k)) / k)[: count // 4]
    return float(min(limits[tail[: len(limits)] > limits], default=limits[0]) ** 2)
