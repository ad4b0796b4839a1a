"""Setting what describes the samples apart from the measurements."""

from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...model.dataset import Dataset
from ...model.notes import Note, detail, guess
from ...model.vocabulary import design_role, words
from ..matrices import with_features
from ..samples.names import outline
from .feature_names import strangers_among

EDGE = 12  # labels stand before or after the genes, not among them
FEWEST_IN_A_PROFILE = 40
MOST_LEVELS = 12


def exclude(data: Dataset, names: Collection[str], notes: list[Note]) -> Dataset:
    if not names:
        return data
    notes.append(detail("reading.left_out", names, noun="column", why="request", count=len(names)))
    data = with_features(data, ~data.features.isin(names))
    return replace(data, metadata=data.metadata.loc[:, ~data.metadata.columns.isin(names)])


def guess_labels(
    data: Dataset, settled: Collection[str], in_columns: bool, notes: list[Note]
) -> list[str]:
    """The features, other than the `settled` ones, whose names and values are those of a design."""
    among_genes = data.feature_word != "feature"
    width = len(data.features)
    # Deep in a table of counts, `type` or `day` is one more thing that was counted.
    is_long = among_genes or width > 1000 or not (data.values[:200] % 1 > 0).any()
    places = range(width)
    strangers = set() if in_columns else _strangers(data)
    edges = {*places[:EDGE], *places[-EDGE:], *strangers}
    tried = sorted(edges) if is_long else places
    free = [(data.features[at], at) for at in tried if data.features[at] not in settled]
    guessed = [
        name
        for name, at in free
        if at in strangers or _is_design(name, data.values[:, at], among_genes)
    ]
    if len(guessed) + data.features.isin(list(settled)).sum() == width:
        # With nothing else to analyse, times and doses are what was measured.
        guessed = [name for name in guessed if design_role(name) == "code"]
    if guessed:
        notes.append(guess("reading.labels", names=guessed))
    return guessed


def move_labels(data: Dataset, names: Collection[str]) -> Dataset:
    """Turn the named features into metadata, unless a sample sheet has them already."""
    named = data.features.isin(names)
    new = named & ~data.features.isin(data.metadata.columns)
    if new.any():
        numbers = data.values[:, new]
        dense = numbers if isinstance(numbers, np.ndarray) else numbers.toarray()
        labels = pd.DataFrame(dense, columns=data.features[new], dtype=float)
        data = replace(data, metadata=pd.concat([data.metadata, labels], axis="columns"))
    return with_features(data, ~named)


def _strangers(data: Dataset) -> set[int]:
    """The places of columns before or after a long block of features of one kind."""
    names = data.features.tolist()
    found = strangers_among(names) | _codes_beside_amounts(data.values[:200], names)
    # A test of each sample, as CIBERSORT adds, ends a profile; more about the fit may follow.
    last = range(len(names))[-5:] if len(names) > 20 else range(0)
    tests = [at for at in last if words(names[at]) in ("p value", "pvalue")]
    return found | set(range(tests[0], len(names)) if tests else ())


def _codes_beside_amounts(values: NDArray[np.float64], names: list[str]) -> set[int]:
    """Grades and replicates have a few small whole values, and stand at the ends of a profile."""
    if len(names) < FEWEST_IN_A_PROFILE:
        return set()
    is_small = (np.abs(values) <= MOST_LEVELS) | np.isnan(values)
    is_code = np.asarray((is_small & ~(values % 1 > 0)).all(axis=0) & (values > 0).any(axis=0))
    if is_code[EDGE:-EDGE].any() or (values == 0).mean() > 0.2:  # rare features look so too
        return set()
    usual = outline(names[len(names) // 2])

    def may_describe(at: int) -> bool:
        return bool(is_code[at] or design_role(names[at])) and outline(names[at]) != usual

    places = range(len(names))
    return {
        at for end in (places, places[::-1]) for at in takewhile(may_describe, end) if is_code[at]
    }


def _is_design(name: str, values: NDArray[np.float64], among_genes: bool) -> bool:
    match design_role(name):
        case "code":
            may_be_gene = among_genes and words(name) == "ids"
            is_fixed = among_genes and np.ptp(values) == 0  # as mothur's `label` is
            return (is_fixed or not (np.floor(values) < values).any()) and not may_be_gene
        case "factor":
            return among_genes or 2 * len(np.unique(values)) <= len(values)
        case role:
            return among_genes and role is not None
