"""What the values are: counts, intensities, cycles, compositions, or amounts of some other kind."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...model.dataset import Dataset, Kind
from ...numerics.census import glance
from ...numerics.matrices import stored
from ...numerics.streamed import Streamed
from .feature_names import are_chemicals, are_microbes, are_species, features_among

LARGEST_LOG = 60
MOST_CYCLES = 50
# Concentrations and counts of spectra are lower.
LEAST_TYPICAL_INTENSITY = {"protein": 100, "peptide": 100, "metabolite": 1000, "gene": 100_000}


def with_feature_word(data: Dataset) -> Dataset:
    names = list(data.features[:: len(data.features) // 1000 + 1])
    word = features_among(names) if data.feature_word in ("feature", "gene") else None
    if word is None and data.feature_word == "feature":
        if len(names) > 15 and are_chemicals(names):
            word = "metabolite"
        elif _are_taxa(names, data):
            word = "taxon"
    return replace(data, feature_word=word or data.feature_word)


def _are_taxa(names: list[str], data: Dataset) -> bool:
    """Latin names, above shares; or those of microbes, above counts."""
    if are_microbes(names):
        return _are_shares(data) or _are_counts(_stored(data))
    return are_species(names) and _are_shares(data)


def _stored(data: Dataset) -> NDArray[np.float64]:
    return stored(glance(data.values) if isinstance(data.values, Streamed) else data.values)


def find_kind(data: Dataset, in_columns: bool) -> Kind:
    """A reader's own claim stands if the values bear it out."""
    values = _stored(data)
    some = values[:: values.size // 200_000 + 1]
    some = some[np.isfinite(some)]
    if not some.size or data.kind == "counts":
        return data.kind
    word, positive = data.feature_word, some[some > 0]
    typical = np.median(positive) if positive.size else 0
    is_amount = (some < 0).mean() < 0.01
    may_be_cycles = some.min() >= 0 and some.max() <= MOST_CYCLES and typical > 12
    # Some instruments write the last cycle where nothing was found.
    stops_at_40 = word == "gene" and some.max() == 40 and (some == 40).mean() > 0.02
    if may_be_cycles and (data.kind == "ct" or (stops_at_40 and not _are_counts(values))):
        return "ct"
    if word == "taxon" and some.min() >= 0:
        return "compositions"
    is_intense = data.kind == "intensities" or typical > LEAST_TYPICAL_INTENSITY.get(word, np.inf)
    # Reads thin out towards zero, but an instrument sees nothing below its floor.
    has_floor = some.min() == 0 and typical > 1000 and positive.size > 100 and positive.min() > 50
    is_intense |= has_floor and (in_columns or word == "gene")
    are_logs = some.max() <= LARGEST_LOG and (some % 1).any()
    if is_intense and is_amount and not are_logs:
        return "intensities"
    are_genes = word in ("gene", "protein", "peptide")
    if (are_genes or _spans_like_a_genome(data, in_columns)) and _are_counts(values):
        return "counts"
    if word == "gene" and some.min() >= 0 and _are_shared_reads(positive):
        return "counts"
    return "expression" if are_genes else "other"


def _spans_like_a_genome(data: Dataset, in_columns: bool) -> bool:
    """Whatever they are called: very many features, a few of them far above the typical one."""
    if data.feature_word != "feature" or len(data.features) < (100 if in_columns else 1000):
        return False
    values = data.values
    totals = np.nansum(values, axis=0) if isinstance(values, np.ndarray) else values.sum(axis=0)
    typical, high = np.quantile(totals, [0.5, 0.99])
    return bool(high > 10 * typical > 0)


def _are_shares(data: Dataset) -> bool:
    """Whether a sample's values mostly add up to 1 or to 100, less what was not assigned."""
    total = np.median(data.values.sum(axis=1))
    return bool(0.8 < total < 1.01 or 80 < total < 101)


def _are_shared_reads(positive: NDArray[np.float64]) -> bool:
    """salmon and RSEM divide some reads among genes, but many of their counts are still whole."""
    several = positive[positive > 2]
    # Intensities are whole too where they are large, and never so small.
    few = several[several < 50]
    return bool(len(few) > 50 and several.max() > 100 and (few % 1 == 0).mean() > 0.25)


def _are_counts(values: NDArray[np.float64]) -> bool:
    """Whether all values are whole and none is negative. Genotypes, 0 to 2, are not counts."""
    blocks = np.array_split(values, values.size // 1_000_000 + 1)  # to keep the copies small
    whole = not any(((block < 0) | (np.floor(block) < block)).any() for block in blocks)
    return whole and any((block > 2).any() for block in blocks)
