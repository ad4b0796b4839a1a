"""What all sections need to know: the factors' effects and roles, and the suspect samples."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from eigenreport import plots
from eigenreport.decomposition import Decomposition
from eigenreport.model.findings import Strength
from eigenreport.numerics.matrices import Array
from eigenreport.numerics.outliers import Outliers, find_outliers
from eigenreport.numerics.stability import carried_by, stability
from eigenreport.options.pca import Options
from eigenreport.preparation.effects import Effects, Verdict
from eigenreport.preparation.relations import MOST_ROWS, Layout
from eigenreport.preparation.roles import Roles, assign_roles
from eigenreport.preparation.suspects import (
    Mislabelled,
    find_copies,
    find_mislabelled,
    is_wide,
    measure_strangeness,
    whole_groups,
)

STABLE = 0.95  # the cosine with which a component comes back in resamples
WORTH_READING = 0.1  # of the variance; the last components of a narrow table are stable too
MOST_VARIABLES = 60  # of an ordinary table, whose columns the reader knows one by one
FEWEST_CELLS = 200
SMALLEST_P_SHOWN = 1e-4
STRENGTHS: dict[Verdict, Strength] = {
    "clear": "clear",
    "suggestive": "suggestive",
    "no evidence": "absent",
}


@dataclass(frozen=True)
class Study:
    parts: Decomposition
    options: Options
    effects: Effects
    roles: Roles
    mislabelled: dict[str, Mislabelled]
    copies: dict[str, str]

    @property
    def layout(self) -> Layout:
        return self.effects.layout

    @property
    def is_ordinary(self) -> bool:
        """A table of a few named variables, and not a profile of genes or the like."""
        is_narrow = len(self.parts.data.features) <= MOST_VARIABLES
        return is_narrow and self.parts.read.kind == "other"

    @property
    def are_cells(self) -> bool:
        """Single cells are no replicates, and the models of bulk samples are not for them."""
        is_sparse = self.parts.data.transformed.method == "library-size"
        is_many = len(self.parts.data.samples) >= FEWEST_CELLS
        return is_many and self.parts.data.are_genes and (is_sparse or bool(self.layout.derived))

    @cached_property
    def distances(self) -> Outliers:
        parts = self.parts
        count = min(parts.kept, parts.fit.n_components - 1)
        found = find_outliers(parts.data.values, parts.fit, count, parts.squared_lengths)
        flagged, rows = found.flagged.copy(), self.layout.rows
        if len(rows) < MOST_ROWS:  # and so all were tested
            flagged[rows] &= ~whole_groups(flagged[rows], self.effects)
        return replace(found, flagged=flagged)

    @cached_property
    def strangeness(self) -> pd.DataFrame | None:
        data, fit = self.parts.data, self.parts.fit
        return measure_strangeness(data, fit.scores, self.effects) if is_wide(data) else None

    @cached_property
    def suspects(self) -> dict[str, str]:
        """Outliers, the strangest first, and then the mislabelled."""
        if self.strangeness is not None:
            excess = self.strangeness.ratio[self.strangeness.outlier]
        else:
            excess = pd.Series(self.distances.excess, self.parts.data.samples)
            excess = excess[self.distances.flagged]
        found = dict.fromkeys(excess.sort_values(ascending=False, kind="stable").index, "outlier")
        return found | dict.fromkeys(self.mislabelled, "mislabelled")

    @cached_property
    def stability(self) -> Array:
        subjects, samples = self.parts.design.subjects, self.parts.data.samples
        units = pd.factorize(samples if subjects is None else subjects, sort=True)[0]
        return stability(self.parts.fit.scores, units)

    @cached_property
    def n_read(self) -> int:
        """How many components to read: those above noise, and any large, stable ones after them."""
        count, shares = self.parts.signal.count, self.parts.fit.explained_variance_ratio
        last = min(self.parts.shown, len(self.stability)) if count else 0
        while count < last and self.stability[count] >= STABLE and shares[count] >= WORTH_READING:
            count += 1
        return count

    def carriers(self, component: int) -> list[str]:
        """The one or two samples that a component rests on, if it does."""
        return list(self.parts.data.samples[carried_by(self.parts.fit.scores[:, component])])

    @cached_property
    def published(self) -> list[str]:
        """The columns whose values the plots show: the main one, and those that matter."""
        showing = [name for name, effect in self.effects.of.items() if effect.shows]
        showing = [name for name in showing if self.layout.is_legible(name)]
        showing.sort(key=lambda name: name not in self.roles.leading)
        names = dict.fromkeys([self.roles.marks, *showing])
        return [name for name in names if name and name in self.parts.design.factors]

    def marking(self, name: str) -> plots.Marking:
        factor, pools = self.parts.design.factors[name], self.parts.design.pools
        are_pools = np.array_equal(factor.isna(), pools)
        return plots.Marking.by(factor, "pooled QC" if are_pools else "not given")


def examine(parts: Decomposition, options: Options) -> Study:
    copies = find_copies(parts.data, parts.fit.scores)
    effects = Effects(Layout.of(parts.design, copies), parts.fit)
    mislabelled = find_mislabelled(effects)
    doubted = next((found.factor for found in mislabelled.values()), None)
    roles = assign_roles(effects, parts.design.group, doubted)
    if roles.marks not in parts.design.factors:
        roles = replace(roles, marks=None)
    return Study(parts, options, effects, roles, mislabelled, copies)


def p_text(p_value: float | None) -> str:
    """Smaller values than 0.0001 would claim more than the test's assumptions can bear."""
    if p_value is None:
        return "no test"
    return "p < 0.0001" if p_value < SMALLEST_P_SHOWN else f"p = {p_value:.2g}"
