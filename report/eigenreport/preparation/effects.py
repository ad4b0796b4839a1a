"""Which factors show in the table, each judged given the others."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..numerics.pca import PCA
from ..numerics.rotation import FactorTest
from .factors import FEWEST_SUBJECTS
from .models import Models, p_or_one, unsteady_quantities
from .relations import WEAKEST_CONFOUNDING, Layout, Role

Verdict = Literal["clear", "suggestive", "no evidence", "inseparable"]

CLEAR = 0.025  # shared out among the factors: the chance of any false "clear" in a report
SUGGESTIVE = 0.05
SHOWS_BESIDE = 0.01  # another column is allowed for if it shows so well once the factor is
SHOWS_IF_LIKELY = 0.1  # or only so well, if it is suggestive or balanced with the factor
MOSTLY_SHARED = 0.5
FEW_DF = 2
MOSTLY_KNOWN = 0.8
MOST_LEADERS = 6  # only so many columns are set against all others, which keeps the work linear


@dataclass(frozen=True, eq=False)
class Effect:
    """One factor's evidence.

    Attributes:
        grade: what the p-value says. The verdict is the same, unless there are rivals.
        share: of the total variance, the part that the factor adds to the columns `given`.
        whole_share: the part that goes with it, whether or not with those too.
        by_chance: what an idle factor would add.
        test: behind the p-value.
        seen: says where it lies: `test`, or the factor alone if the others share most of it.
        units: the column whose levels were counted in place of the samples, if any.
        rivals: the columns from which it cannot be told.
        stands_in_for: a column that accounts for what this one seems to do when taken alone.
        parts: the columns of which it is the combination.
    """

    grade: Verdict
    p_value: float | None
    share: float
    whole_share: float
    by_chance: float
    test: FactorTest
    seen: FactorTest
    given: list[str]
    units: str | None
    rivals: list[str]
    parts: list[str]
    stands_in_for: str | None = None

    @property
    def verdict(self) -> Verdict:
        return "inseparable" if self.rivals else self.grade

    @property
    def shows(self) -> bool:
        return self.grade == "clear"


class Effects:
    """Judges the columns of a layout by the scores of all its samples.

    Attributes:
        of: each column's `Effect`, the largest first.
        leaders: the columns that others were judged against.
        limit: the p-value below which an effect is clear.
    """

    def __init__(self, layout: Layout, fit: PCA) -> None:
        self.limit = CLEAR / max(len(layout.levels), 1)
        layout = replace(
            layout, unsteady=unsteady_quantities(layout, np.asarray(fit.scores), self.limit)
        )
        self.layout, self.models = layout, Models(layout, np.asarray(fit.scores))
        self.n_features = len(fit.feature_variance)
        # The tested rows and components stand for the whole table.
        held = fit.explained_variance_ratio[: self.models.scores.shape[1]].sum()
        self.total = self.models.scores.var(axis=0, ddof=1).sum() / held
        self._whole = {name: self.models.test(name) for name in layout.levels}
        self.alone = {name: p_or_one(test) for name, test in self._whole.items()}
        self.leaders = self._leaders()
        effects = {name: self._judge(name) for name in layout.levels}
        effects = {name: self._settle(name, effects) for name in effects}
        self.of = dict(sorted(effects.items(), key=lambda item: -round(item[1].share, 9)))

    def grade(self, p_value: float | None) -> Verdict:
        if p_value is None or p_value >= SUGGESTIVE:
            return "no evidence"
        return "clear" if p_value < self.limit else "suggestive"

    def size(self, name: str) -> float:
        """The share of the variance that goes with a column taken alone, beyond chance."""
        test = self._whole[name]
        return self._share(name, test) - test.by_chance / self.total

    def _share(self, name: str, test: FactorTest) -> float:
        squares = self.total * (np.sum(self.layout.levels[name] >= 0) - 1)
        return float(min(test.explained.sum() / squares, 1))

    def _leaders(self) -> list[str]:
        """To allow for a derived column would be to allow for the measurements themselves."""
        layout = self.layout
        recorded = [name for name in layout.levels if name not in layout.derived]
        best = sorted(recorded, key=lambda name: (self.alone[name], -round(self.size(name), 9)))
        chosen = {layout.subjects, *layout.batches[:2], *best[:MOST_LEADERS]}
        ranked = sorted(recorded, key=lambda name: (self.alone[name], layout.count(name)))
        return [name for name in ranked if name in chosen]

    def _judge(self, name: str, alone: bool = False) -> Effect:
        layout, models = self.layout, self.models
        others = [o for o in self.leaders if o != name and not layout.are_versions(o, name)]
        finer = {o: layout.role(o, name, self.leaders) for o in others if layout.within(o, name)}
        parts = layout.parts_of(name, others)
        beside = [other for other in others if other not in finer and other not in parts]
        given = [] if alone else self._allowed_for(name, beside)
        rivals = [other for other, role in finer.items() if role == "rival"]
        while (by_sample := models.test(name, given)).factor_df == 0 and given:
            spelling = models.spelling(name, given)
            rivals += [other for other in spelling if other in layout.batches]
            given = [other for other in given if other not in spelling]

        units = self._units(name, finer, given)
        test = models.test(name, given, units)
        if units and test.p_value is None:
            test = models.test(name, [other for other in given if other == units], units)
        if self._blocks_cost_too_much(name, given, test):
            test = replace(test, p_value=min(p_or_one(test), self.alone[name]))
        is_doubtful = units is not None and finer.get(units) == "perhaps units"
        if units and is_doubtful and p_or_one(by_sample) < self.limit <= p_or_one(test):
            rivals, units, test = [*rivals, units], None, by_sample

        share, whole = self._share(name, by_sample), self._share(name, self._whole[name])
        seen = self._whole[name] if share < MOSTLY_SHARED * whole else test
        sizes = share, whole, test.by_chance / self.total
        grade = self.grade(test.p_value)
        return Effect(grade, test.p_value, *sizes, test, seen, given, units, rivals, parts)

    def _allowed_for(self, name: str, others: list[str]) -> list[str]:
        """The columns that matter, as far as the samples stretch. An idle one only costs power."""
        given: list[str] = []
        for other in others:
            if self._matters_to(name, other):
                test = self.models.test(name, [*given, other])
                given += [other] * (test.total_df > test.factor_df)
        return given

    def _matters_to(self, name: str, other: str) -> bool:
        layout = self.layout
        if np.mean(layout.levels[other][layout.levels[name] >= 0] >= 0) < MOSTLY_KNOWN:
            return False  # who is unknown would become a group, and may be this factor's
        if other == layout.subjects or self.alone[other] < self.limit or layout.within(name, other):
            return True
        if name not in self.leaders:
            return False
        is_likely = self.alone[other] < SUGGESTIVE or layout.are_balanced(name, other)
        return p_or_one(self.models.test(other, [name])) < (
            SHOWS_IF_LIKELY if is_likely else SHOWS_BESIDE
        )

    def _blocks_cost_too_much(self, name: str, given: list[str], test: FactorTest) -> bool:
        """Three pairs leave two degrees of freedom. To ignore balanced blocks is valid too."""
        layout = self.layout
        is_short = test.p_value is not None and test.total_df - test.factor_df <= FEW_DF
        are_blocks = all(layout.pairs_up(b, name) and layout.are_balanced(b, name) for b in given)
        return is_short and bool(given) and are_blocks

    def _units(self, name: str, finer: dict[str, Role], given: list[str]) -> str | None:
        """The coarsest column whose levels are the factor's true replicates."""
        layout = self.layout
        units = [
            other
            for other, role in finer.items()
            if role == "units"
            or (
                role == "perhaps units" and p_or_one(self.models.test(other, [name])) < SHOWS_BESIDE
            )
        ]
        if units:
            return min(units, key=layout.count)
        subjects = layout.subjects
        return subjects if subjects in given and layout.count(subjects) >= FEWEST_SUBJECTS else None

    def _settle(self, name: str, effects: dict[str, Effect]) -> Effect:
        """Share a rivalry with the rival, and account for what shows only when taken alone."""
        effect, layout = effects[name], self.layout
        named_by = [o for o in effects if name in effects[o].rivals and o not in layout.batches]
        effect = replace(effect, rivals=list(dict.fromkeys([*effect.rivals, *named_by])))
        if effect.shows or effect.units or not effect.given or self.alone[name] >= self.limit:
            return effect
        closest = max(effect.given, key=lambda other: layout.confounding(name, other))
        if layout.confounding(name, closest) < WEAKEST_CONFOUNDING:
            return effect
        if effects[closest].shows or layout.within(name, closest):
            return replace(effect, stands_in_for=closest if effect.grade == "no evidence" else None)
        return replace(self._judge(name, alone=True), rivals=[*effect.rivals, closest])
