"""Whether a component would come back in another sample, and whether a few samples make it."""

from math import comb

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainccinv

from .matrices import Array

RESAMPLES = 100
MOST_ROWS = 2000
MOST_COMPONENTS = 30
BY_CHANCE = 0.05
MAJORITY = 0.5


def stability(scores: Array, units: NDArray[np.intp]) -> Array:
    """The median cosine between each component and its namesake in a bootstrap of the units."""
    random = np.random.default_rng(0)
    rows = np.arange(len(scores))[:: -(-len(scores) // MOST_ROWS)]
    scores, units = scores[rows, :MOST_COMPONENTS], np.unique(units[rows], return_inverse=True)[1]
    count, cosines = units.max() + 1, []
    for _ in range(RESAMPLES):
        weights = np.bincount(random.integers(count, size=count), minlength=count)[units]
        centred = scores - np.average(scores, axis=0, weights=weights)
        axes = np.linalg.eigh(centred.T * weights @ centred)[1][:, ::-1]
        cosines.append(np.abs(axes.diagonal()))
    return np.median(cosines, axis=0)


def carried_by(scores: Array) -> NDArray[np.intp]:
    """The one or two samples that supply most of a component, if normal scores seldom would."""
    n, sizes = len(scores), np.abs(scores)
    largest = np.flatnonzero(sizes >= np.partition(sizes, -2)[-2])
    order = largest[np.argsort(-sizes[largest], kind="stable")]
    for count in (1, 2) if n > 5 else ():
        rest = np.delete(scores, order[:count])
        share = 1 - np.sum((rest - rest.mean()) ** 2) / np.sum(scores**2)
        chance = betainccinv(count / 2, (n - 1 - count) / 2, BY_CHANCE / comb(n, count))
        is_minority = count < n / 4
        if is_minority and share > max(chance, MAJORITY):
            return order[:count]
    return order[:0]
