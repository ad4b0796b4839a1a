"""Whether publishing averages over samples would give a single sample's values away."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np

from .matrices import Array

LEAST_SHARE_LEFT = 0.25  # of a squared error, so the error of a guess is at most halved
ROUNDING = 1e-9
FAINTEST = 1e-12  # means are published to five digits, so a fainter direction is lost in them
ROWS_AT_ONCE = 10_000


class Weights(Protocol):
    """Samples × sums. Each column makes one sum that is published for every feature."""

    def __len__(self) -> int: ...

    def __getitem__(self, rows: slice, /) -> Array: ...


def hidden_shares(*weights: Weights) -> Array:
    """For each sample, how much of it no combination of the sums can reach. At 0, none."""
    products = np.sum([block.T @ block for block in _blocks(weights)], axis=0)
    lengths = np.sqrt(products.diagonal())
    strengths, mixtures = np.linalg.eigh(products / np.outer(lengths, lengths))
    real = strengths > FAINTEST
    to_directions = mixtures[:, real] / np.outer(lengths, np.sqrt(strengths[real]))
    reached = [np.sum((block @ to_directions) ** 2, axis=1) for block in _blocks(weights)]
    return 1 - np.concatenate(reached)


def is_discreet(scores: Array, *weights: Weights) -> bool:
    """Whether further sums leave every sample nearly as hidden as scores and loadings do.

    A loading is itself a sum over the samples, weighted by their scores. Large groups are
    therefore not enough: with few samples, one more mean can complete the table.
    """
    known = np.ones((len(scores), 1)), scores
    before, after = hidden_shares(*known), hidden_shares(*known, *weights)
    return bool(np.all(after >= LEAST_SHARE_LEFT * before - ROUNDING))


def _blocks(weights: Sequence[Weights]) -> Iterator[Array]:
    for start in range(0, len(weights[0]), ROWS_AT_ONCE):
        yield np.hstack([part[start : start + ROWS_AT_ONCE] for part in weights])
