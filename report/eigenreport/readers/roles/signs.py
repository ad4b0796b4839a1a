"""Weak signs that a table's rows are features, and so its columns samples."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...model.dataset import FeatureWord
from ...model.vocabulary import features_under, names_a_subject, names_an_id, words
from ..grids.grid import Grid
from ..grids.numerals import GLANCE
from ..samples.names import are_sample_ids, look_like_replicates, outline
from .families import named_families
from .feature_names import are_chemicals, are_microbes, are_snps, features_among
from .headings import names_a_mass, names_a_place, names_an_axis
from .ids import counts_up, own_columns, places_the_rows
from .profiles import Profiles

MANY_ROWS = 1000
MANY_CODED_ROWS = 100
_DATED = re.compile(r"^[\d.]+$|(?:19|20)\d\d")


def features_in_rows(
    grid: Grid, ids: int | None, surely: bool = True, by_heading: bool = True
) -> FeatureWord | None:
    """What the rows are, going by their ids or by any other column that tells them apart."""
    if not surely and any(features_under(name) == "metabolite" for name in grid.header[:GLANCE]):
        return "metabolite"  # a column of masses
    if not surely and ids is not None and names_a_mass(grid.header[ids]):
        return "metabolite"
    # A table of peptides or of sites names each protein several times.
    least = 0.7 * len(grid) if surely else min(0.7 * len(grid), MANY_CODED_ROWS)
    others = [at for at in list(grid.words)[:8] if at != ids and grid.count_distinct(at) > least]
    for column in others if ids is None else [ids, *others]:
        names = grid.text(column).tolist()
        if not surely and are_chemicals(names):
            return "metabolite"
        if not surely and are_microbes(names):
            return "taxon"
        # A table of mutants has a gene to each sample; a table of genes is longer.
        is_telling = column == ids or len(grid) >= 100
        heading = grid.header[column] if by_heading else ""
        if is_telling and (word := features_among(names) or features_under(heading, surely)):
            return word
    return None


@dataclass(frozen=True)
class Signs:
    """No one of these is enough to turn a table."""

    grid: Grid
    ids: int | None
    columns: list[int]
    are_replicates: bool  # by the names of the columns
    are_features: bool  # by the names of the rows, or their heading
    are_variables: bool  # by a heading such as `parameter`, which no list of samples has

    @classmethod
    def of(cls, grid: Grid, ids: int | None, columns: list[int]) -> "Signs | None":
        """None for a table that is too small, has a column a year, or names samples in its rows."""
        first = own_columns(grid)[0]
        is_spectrum = names_an_axis(grid.header[first]) and places_the_rows(grid, first)
        samples = {at: grid.name(at) for at in columns if not (is_spectrum and at == first)}
        samples = next(iter(named_families(samples).values()), samples)
        names = list(samples.values())
        are_dated = 2 * sum(bool(_DATED.search(name)) for name in names) > len(names)
        heading = "" if ids is None else grid.header[ids]
        are_variables = features_under(heading, surely=False) == "feature" and len(names) > 5
        if len(names) < 3 or len(grid) < (4 if are_variables else 10) or are_dated:
            return None
        if ids is not None and are_sample_ids(list(grid.text(ids)[:1000])):
            return None
        are_features = is_spectrum or features_in_rows(grid, ids, surely=False) is not None
        return cls(
            grid, ids, list(samples), look_like_replicates(names), are_features, are_variables
        )

    def are_clear(self) -> bool:
        if self._are_genotypes():
            return True
        named = self.are_replicates + self.are_features
        if named == 2:
            return self._profiles.share_a_size()
        if named == 1:
            return self._are_alike or (self._are_shares() and self._profiles.share_a_scale())
        is_counted = self._are_coded and self._are_alike and bool(self._profiles.whole.all())
        return is_counted and self.ids in self.grid.words

    def doubt(self) -> str | None:
        """What the columns do that variables would not, if the rows are many."""
        is_long = self._outnumber(MANY_ROWS) and self.ids in self.grid.words
        if is_long and self.are_replicates and self._profiles.share_a_scale():
            return "are named like replicates"
        if (is_long or self._are_coded) and self._are_alike:
            return "rise and fall together as samples do"
        return None

    @cached_property
    def _profiles(self) -> Profiles:
        return Profiles.of(self.grid, self.columns)

    @cached_property
    def _are_alike(self) -> bool:
        is_tall = len(self.grid) > len(self.columns)
        return (is_tall or self.are_variables) and self._profiles.look_like_samples()

    @cached_property
    def _are_coded(self) -> bool:
        """Whether the rows are many and numbered, as in `contig_17`, but not as in `patient_17`."""
        if self.ids is None or not self._outnumber(MANY_CODED_ROWS):
            return False
        if self.ids not in self.grid.words:  # bare numbers, as Entrez gives its genes
            heading = self.grid.header[self.ids]
            return words(heading) in ("", "id") and not counts_up(self.grid, self.ids)
        outlines = list(map(outline, self.grid.text(self.ids)[:MANY_ROWS]))
        [(usual, uses)] = Counter(outlines).most_common(1)
        stem = re.split(r"[-_. ]?0", usual)[0]
        are_samples = names_a_subject(stem) or names_a_place(stem) or names_an_id(stem)
        return 2 * uses > len(outlines) and "0" in usual and not are_samples

    def _outnumber(self, least: int) -> bool:
        return len(self.grid) >= max(least, 5 * len(self.columns))

    def _are_genotypes(self) -> bool:
        """Whether rows are named like SNPs, and hold copies of an allele or codes for gaps."""
        names = [] if self.ids is None else list(self.grid.text(self.ids)[:GLANCE])
        values = self.grid.numbers[:GLANCE, self.columns]
        return are_snps(names) and len({*values[~np.isnan(values)]} - {0, 1, 2}) <= 1

    def _are_shares(self) -> bool:
        """Whether each column adds up to 1, to 100 or to a million."""
        totals = np.nansum(self.grid.numbers[:, self.columns], axis=0)
        return any(np.allclose(totals, whole, rtol=0.01) for whole in (1, 100, 1e6))
