"""Reading a PCA's spectrum."""

import numpy as np

from .pca import PCA


def components_for(share: float, fit: PCA) -> int | None:
    """How many components it takes to hold this share of the variance; None if the fit's do not."""
    enough = fit.explained_variance_ratio.cumsum() >= share
    return int(np.argmax(enough)) + 1 if enough.any() else None
