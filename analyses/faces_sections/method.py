"""Images as rows of a table: their components, their rebuilding, their nearest neighbours."""

import numpy as np
from numpy.typing import NDArray

from eigenreport import PCA, pca
from eigenreport.numerics.matrices import Array
from eigenreport.numerics.passes import two_threads_for

Indices = NDArray[np.intp]
MOST_COMPONENTS = 300


def flatten(images: Array) -> Array:
    """One row of grey levels for each image."""
    return images.reshape(len(images), -1)


def fit_eigenfaces(faces: Array) -> PCA:
    with two_threads_for(faces):
        return pca(faces, n_components=min(MOST_COMPONENTS, *faces.shape))


def rebuild(face: Array, fit: PCA, k: int) -> Array:
    """The mean face, plus the face's own share of each of the first k eigenfaces."""
    eigenfaces = fit.components[:k]
    return fit.mean + (eigenfaces @ (face - fit.mean)) @ eigenfaces


def rmse(image: Array, original: Array) -> float:
    return float(np.sqrt(np.mean((image - original) ** 2)))


def nearest(known: Array, new: Array) -> Indices:
    """For each new point, the row of the known point that is closest to it."""
    return np.argmin(np.sum(known**2, axis=1) - 2 * new @ known.T, axis=1)


def match_held_out(faces: Array, folds: Indices, steps: list[int]) -> tuple[Indices, Indices]:
    """Each face's nearest neighbour outside its fold: by k scores for each k, and by pixels."""
    by_scores, by_pixels = np.zeros((len(steps), len(faces)), int), np.zeros(len(faces), int)
    for fold in range(folds.max() + 1):
        known, new = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        fit = fit_eigenfaces(faces[known])  # the held-out faces play no part in the fit
        scores = fit.transform(faces[new])
        for row, k in enumerate(steps):
            by_scores[row, new] = known[nearest(fit.scores[:, :k], scores[:, :k])]
        by_pixels[new] = known[nearest(faces[known], faces[new])]
    return by_scores, by_pixels


def up_to(most: int, steps: tuple[int, ...]) -> list[int]:
    return [k for k in steps if k < most] + [most]
