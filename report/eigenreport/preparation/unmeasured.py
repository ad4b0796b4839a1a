"""Gaps that cover whole batches, as when a TMT set never measured a protein. They are not low."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..model.vocabulary import names_a_batch

FEWEST_FEATURES = 50
FEWEST_IN_A_BATCH = 4
FEWEST_IN_A_SET, FEWEST_SETS = 6, 3  # fewer, with no name, may as well be conditions
MOST_SAMPLES = 2000
SAME_GAPS = 0.75  # of the gaps that either of two samples has
NEARLY_ALL = 0.9


def gaps_cover_batches(gaps: NDArray[np.bool_], metadata: pd.DataFrame, batch: str | None) -> bool:
    """`batch` names a column, beside those that are called so; sets also show in the gaps alone."""
    if gaps.shape[1] < FEWEST_FEATURES or not gaps.any():
        return False
    return any(_are_covered(gaps, batches) for batches in _groupings(gaps, metadata, batch))


def _groupings(
    gaps: NDArray[np.bool_], metadata: pd.DataFrame, batch: str | None
) -> Iterator[NDArray[np.intp]]:
    for name, column in metadata.items():
        if name == batch or names_a_batch(str(name)):
            codes = pd.factorize(column, use_na_sentinel=False)[0]
            if np.median(np.bincount(codes)) >= FEWEST_IN_A_BATCH:
                yield codes
    if FEWEST_SETS * FEWEST_IN_A_SET <= len(gaps) <= MOST_SAMPLES:
        marks = gaps[:, gaps.any(axis=0)].astype(np.float32)
        both = marks @ marks.T
        either = both.diagonal()[:, None] + both.diagonal() - both
        codes = pd.factorize(np.argmax(both >= SAME_GAPS * either, axis=1))[0]
        sizes = np.bincount(codes)
        in_sets = sizes[sizes >= FEWEST_IN_A_SET]
        if len(in_sets) >= FEWEST_SETS and in_sets.sum() >= NEARLY_ALL * len(gaps):
            yield codes


def _are_covered(gaps: NDArray[np.bool_], batches: NDArray[np.intp]) -> bool:
    """Judged by the typical sample, since one failed channel can have as many gaps as the rest."""
    covered = [gaps[batches == batch].all(axis=0).sum() for batch in range(batches.max() + 1)]
    counts = gaps.sum(axis=1)
    return bool(
        np.median(np.array(covered)[batches][counts > 0] / counts[counts > 0]) >= NEARLY_ALL
    )
