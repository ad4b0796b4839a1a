"""The design of a study: its factors, batches, repeated measures and quality controls."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..model.flags import flag
from ..model.notes import Note, detail, guess
from ..model.vocabulary import names_a_batch
from ..numerics.association import adjusted_eta_squared, associate, correlation
from ..numerics.pca import component_names
from ..numerics.sampling import some_rows
from ..options import TableOptions
from .factors import (
    FEWEST_SUBJECTS,
    MOST_LEVELS_OF_A_GROUP,
    as_factor,
    as_numbers,
    derived_columns,
    find_subjects,
    is_informative,
    is_quantity,
    without_lanes,
)
from .kinds import FEWEST_IN_A_PROFILE
from .names import factors_from_names
from .pools import find_pools
from .prepared import Prepared, metadata_column

FALSE_ALARM = 0.01  # the chance that, on noise, any component is said to follow any factor
WEAKEST_TO_FOLLOW = 0.05  # among many samples, far weaker ties than this are beyond chance
MOST_ROWS = 20_000  # so many give a strength to the two decimals that are shown


@dataclass(frozen=True, eq=False)
class Evidence:
    """A quick look at each factor alone; `effects` has the tests that know the design.

    Each table is factors × components.

    Attributes:
        strength: adjusted η² for categories and adjusted r² for numbers, from 0 to 1.
        correlation: Pearson's r, with rows for the numeric factors only.
        p_value: for each cell alone.
        follows: beyond chance, allowing for the size of the table and the number of subjects,
            and with a strength of at least 0.05.
        subject_strength: adjusted η² of the subjects themselves on each component, if any.
    """

    strength: pd.DataFrame
    correlation: pd.DataFrame
    p_value: pd.DataFrame
    follows: pd.DataFrame
    subject_strength: pd.Series | None


@dataclass(frozen=True, eq=False)
class Design:
    """The result of `describe_design`.

    Attributes:
        factors: the usable metadata; floats for quantities, text for categories, NaN if unknown.
        subjects: whose measurement each sample is, or None if nobody was measured twice.
        subject_source: where the subjects were found, as a phrase that can follow "from".
        group: the factor that the options name, if any.
        batches: the factors that say how the samples were processed.
        pools: whether each sample is a pooled quality control.
        derived: the factors that were computed from the measurements, and so are bound to show.
    """

    factors: pd.DataFrame
    subjects: pd.Series | None
    subject_source: str
    group: str | None
    batches: list[str]
    pools: pd.Series
    notes: tuple[Note, ...]
    derived: tuple[str, ...] = ()

    @property
    def subject_column(self) -> str | None:
        return None if self.subjects is None else str(self.subjects.name or "subject")

    @property
    def columns(self) -> pd.DataFrame:
        """The factors, and the subjects if there are any."""
        name = self.subject_column
        return self.factors.assign(**{name: self.subjects}) if name else self.factors

    def evidence(self, scores: ArrayLike) -> Evidence:
        """Relate each factor to each column of `scores`, over the samples where it is known."""
        rows = some_rows(len(self.factors), MOST_ROWS)
        y, factors = np.asarray(scores, dtype=np.float64)[rows], self.factors.iloc[rows]
        owners = None if self.subjects is None else self.subjects.iloc[rows]
        names = component_names(y.shape[1])
        strength = pd.DataFrame(np.nan, self.factors.columns, names)
        p_value, r = strength.copy(), strength.copy()
        for name, factor in factors.items():
            known = factor.notna().to_numpy()
            if not known.any():  # a rare column, among very many samples
                strength.loc[name], p_value.loc[name] = 0, 1
                continue
            known_y, x, subjects = y[known], as_numbers(factor[known]), None
            if owners is not None and name != owners.name:
                subjects = as_numbers(owners[known])
            result = associate(known_y, x, subjects)
            strength.loc[name], p_value.loc[name] = result.strength, result.p_value
            if is_quantity(factor):
                r.loc[name] = correlation(known_y, x, subjects)

        # Bonferroni's rule, with the allowance shared out by variance: most goes to PC1.
        allowance = FALSE_ALARM * y.var(axis=0) / y.var(axis=0).sum() / max(len(strength), 1)
        follows = (p_value < allowance) & (strength >= WEAKEST_TO_FOLLOW)
        subject_strength = None
        if owners is not None:
            subject_strength = pd.Series(adjusted_eta_squared(y, as_numbers(owners)), names)
        return Evidence(strength, r.dropna(), p_value, follows, subject_strength)

    def most_telling(self, scores: ArrayLike) -> str | None:
        """The factor to mark score plots by: `group`, else the one that explains most of `scores`.

        Factors with few enough levels for a legend come first, then those beyond chance. A
        mark publishes each sample's value, so of several factors that explain little none is used.
        """
        if self.group is not None or self.factors.empty:
            return self.group
        evidence = self.evidence(scores)
        # What shows in the plane of the first two components counts for most.
        variances = np.var(np.asarray(scores, dtype=np.float64), axis=0)
        variances[2:] /= 10
        explained = evidence.strength @ variances

        def merit(name: str) -> tuple[bool, bool, float]:
            factor = self.factors[name]
            legible = is_quantity(factor) or factor.nunique() <= MOST_LEVELS_OF_A_GROUP
            return legible, evidence.follows.loc[name].any(), explained[name]

        best: str = max(self.factors.columns, key=merit)
        shows = evidence.follows.loc[best].any() or evidence.strength.loc[best].iloc[:2].max() > 0.4
        return best if shows or self.factors.shape[1] == 1 else None


def describe_design(prepared: Prepared, options: TableOptions) -> Design:
    """Sort the metadata into factors, batches, subjects and quality controls."""
    metadata, notes = prepared.metadata, []
    for option, name in (("group", options.group), ("batch", options.batch)):
        if name is not None:
            metadata_column(metadata, name, flag(option), options.data.name)
    pools = find_pools(prepared)
    if pools.any():
        notes.append(guess("preparation.pools", count=pools.sum()))
    subjects, source = find_subjects(metadata[~pools], options)

    # A few subjects, found unasked, may as well be kinds: an `animal` column of cats and dogs.
    if subjects is not None:
        count = subjects.nunique()
        notes.append(guess("preparation.subjects", rows=len(subjects), count=count, source=source))
        if options.subject or count >= FEWEST_SUBJECTS:
            metadata = metadata.drop(columns={subjects.name} - {options.group}, errors="ignore")
        subjects = subjects.reindex(metadata.index, fill_value="pooled QC")
    factors = _factors(metadata, pools, options)
    if left_out := [name for name in metadata if name not in factors]:
        notes.append(detail("preparation.not_factors", names=left_out))
    ids = metadata.index[~pools].to_series()
    libraries = without_lanes(ids)
    if factors.empty and (subjects is None or libraries is not None):
        names = ids if libraries is None else libraries
        factors = factors_from_names(pd.Index(names.unique())).loc[names].set_axis(ids.index)
        factors = factors.reindex(metadata.index)
        for name, factor in factors.items():
            levels = factor.dropna().unique()
            notes.append(guess("preparation.from_names", name=name, levels=levels))

    group = options.group if options.group in factors else None
    named = [name for name in factors if names_a_batch(name) and not is_quantity(factors[name])]
    batches = [options.batch] if options.batch and options.batch in factors else named
    batches = [name for name in batches if name != group or name == options.batch]
    is_profile = len(prepared.features) >= FEWEST_IN_A_PROFILE
    derived = [n for n in derived_columns(factors) if is_profile and n not in (group, *batches)]
    return Design(factors, subjects, source, group, batches, pools, tuple(notes), tuple(derived))


def _factors(metadata: pd.DataFrame, pools: pd.Series, options: TableOptions) -> pd.DataFrame:
    """A quality control has no class, but it does have a batch."""
    usable = {}
    for name, column in metadata.items():
        factor = as_factor(column, name == options.group, name == options.batch)
        if pools.any():
            factor = factor.where(factor.isin(factor[~pools]) | is_quantity(factor))
        if factor[~pools].count() if name == options.group else is_informative(factor[~pools]):
            usable[name] = factor
    return pd.DataFrame(usable, index=metadata.index)
