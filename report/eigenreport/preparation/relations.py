"""How the factors of a study lie to each other: crossed, nested, paired or confounded."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..model.vocabulary import design_role, names_a_time, words
from ..numerics.association import confounding, is_nested
from ..numerics.grouping import codes, pair_codes
from ..numerics.sampling import some_rows
from .design import Design
from .factors import FEWEST_SUBJECTS, MOST_LEVELS_OF_A_GROUP, as_numbers, is_quantity

# What a column is to a factor whose groups it subdivides or repeats.
Role = Literal["kinds", "units", "perhaps units", "rival"]

GENERIC = {"category", "class", "code", "condition", "group", "label", "target"}
HOUSING = {"cage", "chamber", "dam", "family", "flask", "litter", "pen", "plot", "pot", "tank"}
MOST_ROWS = 3000  # an effect that so many samples do not show is of no account in a PCA
WEAKEST_CONFOUNDING = 0.3
FEWEST_BATCHES_AS_UNITS = 10
SAME_LABELS = 0.8
MOST_STAGES = 5
FEWEST_IN_A_STAGE = 3


@dataclass(frozen=True, eq=False)
class Layout:
    """The factors and subjects of the samples that are tested, as codes and ranks.

    Attributes:
        rows: the positions of those samples. Quality controls are not among them.
        levels: each column's codes, which rise with a quantity; -1 where it is unknown.
        derived: the columns that were computed from the measurements.
        unsteady: the quantities whose effect is no steady rise. Models take them by stages.
    """

    rows: NDArray[np.intp]
    table: pd.DataFrame
    levels: dict[str, NDArray[np.intp]]
    subjects: str | None
    batches: list[str]
    derived: tuple[str, ...] = ()
    unsteady: frozenset[str] = frozenset()
    _numbers: dict[str, NDArray[Any]] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, design: Design, without: Iterable[str] = ()) -> Self:
        table = design.columns
        rows = np.flatnonzero(~design.pools & ~table.index.isin(list(without)))
        rows = rows[some_rows(len(rows), MOST_ROWS)]
        table = table.iloc[rows]
        levels = {name: pd.factorize(column, sort=True)[0] for name, column in table.items()}
        levels = {name: coded for name, coded in levels.items() if coded.max() > 0}
        subjects = design.subject_column if design.subject_column in levels else None
        batches = [name for name in design.batches if name in levels]
        return cls(rows, table, levels, subjects, batches, design.derived)

    def numbers(self, name: str) -> NDArray[Any]:
        """Codes, with unknown as a level; or ranks, which no extreme value can sway."""
        if name in self.unsteady:
            return self.stages(name)
        if name not in self._numbers:
            ranks = self.table[name].rank() if self.is_quantity(name) else None
            self._numbers[name] = (
                self.levels[name] if ranks is None else ranks.fillna(ranks.mean()).to_numpy()
            )
        return self._numbers[name]

    def stages(self, name: str) -> NDArray[np.intp]:
        """A quantity's own levels, if they are few and repeated; or else a few equal parts."""
        if self.is_stepped(name):
            return self.levels[name]
        known = np.count_nonzero(self.levels[name] >= 0)
        count = min(MOST_STAGES, known // FEWEST_IN_A_STAGE)
        places = (self.table[name].rank().to_numpy() - 0.5) / known
        return np.nan_to_num(places * count, nan=-1).astype(np.intp)

    def is_quantity(self, name: str) -> bool:
        return is_quantity(self.table[name])

    def is_stepped(self, name: str) -> bool:
        """Whether a quantity was set at a few values, as doses and time points are."""
        known = np.count_nonzero(self.levels[name] >= 0)
        return self.count(name) <= min(MOST_LEVELS_OF_A_GROUP, known / 2)

    def is_grouping(self, name: str) -> bool:
        """Whether a model gives each of its values a mean."""
        return not self.is_quantity(name) or (name in self.unsteady and self.is_stepped(name))

    def is_legible(self, name: str) -> bool:
        """Whether a legend can tell its values apart."""
        return self.is_quantity(name) or self.table[name].nunique() <= MOST_LEVELS_OF_A_GROUP

    def is_numbered(self, name: str) -> bool:
        """Whether its values are all written as numbers."""
        return all(re.fullmatch(r"-?[\d.]+", str(v)) for v in self.table[name].dropna().unique())

    def are_twins(self, first: str, second: str) -> bool:
        return self.within(first, second) and self.within(second, first)

    def are_versions(self, first: str, second: str) -> bool:
        """Two attempts at one labelling. Yes and no are the labels of too many things to tell."""
        if self.is_quantity(first) or min(self.count(first), self.count(second)) < 3:
            return False
        return bool(np.mean(self.table[first] == self.table[second]) >= SAME_LABELS)

    def count(self, name: str) -> int:
        return int(self.levels[name].max()) + 1

    def within(self, inner: str, outer: str) -> bool:
        """Whether each level of `inner` occurs with one level of `outer` only, and not by luck."""
        a, b = self._both(inner, outer)
        count = np.count_nonzero(np.bincount(a))
        repeats = len(a) >= 2 * count if self.is_quantity(inner) else len(a) > count
        return bool(count and repeats and np.ptp(b) and is_nested(a, b))

    def cells(self, first: str, second: str) -> NDArray[np.intp]:
        """How many samples each combination of levels has, of those that occur."""
        a, b = self._both(first, second)
        return np.bincount(pair_codes(codes(a), codes(b))) if len(a) else a

    def are_balanced(self, first: str, second: str) -> bool:
        """Nearly every combination occurs, nearly equally often: the sign of a planned design."""
        sizes = self.cells(first, second)
        is_full = len(sizes) >= 0.85 * self.count(first) * self.count(second)
        return bool(is_full and np.mean(sizes == np.median(sizes)) >= 0.85)

    def pairs_up(self, block: str, name: str) -> bool:
        """Whether the levels of `block` each have at most one sample of each level of `name`."""
        is_many = self.count(block) > 2 and self.count(block) >= self.count(name)
        is_plain = is_many and not self.is_quantity(block) and not self.within(block, name)
        return bool(is_plain and self.cells(block, name).max(initial=0) == 1)

    def parts_of(self, name: str, others: Iterable[str]) -> list[str]:
        """The columns of which this one is merely the combination, if there are such."""
        parts = [o for o in others if self.within(name, o) and self.count(o) < self.count(name)]
        if len(parts) < 2:
            return []
        combined = np.unique([self.levels[part][self.levels[name] >= 0] for part in parts], axis=1)
        return parts if combined.shape[1] == self.count(name) else []

    def role(self, inner: str, outer: str, others: Iterable[str]) -> Role:
        """Subtypes leave a factor's test alone, animals are its replicates, batches undo it."""
        count, is_twin = self.count(inner), self.within(outer, inner)
        is_batch = inner in self.batches or (is_twin and outer in self.batches)
        if inner == self.subjects and not is_twin:
            return "units"
        if not is_batch and (self.is_quantity(inner) or self.parts_of(inner, others)):
            return "kinds"
        if not is_batch and not is_twin and self._are_treatments(inner, outer):
            return "kinds"
        if count >= (FEWEST_BATCHES_AS_UNITS if is_batch else FEWEST_SUBJECTS):
            return "kinds" if is_twin else "units"
        if self._share_labels(inner, outer):
            return "kinds"
        if is_twin and not is_batch and (self.is_quantity(outer) or self._recodes(inner, outer)):
            return "kinds"
        return "rival" if is_twin or is_batch else "perhaps units"

    def confounding(self, first: str, second: str) -> float:
        """From 0 for no more than chance to 1. What describes subjects counts once for each."""
        rows = (self.levels[first] >= 0) & (self.levels[second] >= 0)
        subjects = self.subjects
        if subjects and self.within(subjects, first) and self.within(subjects, second):
            rows &= ~self.table[subjects].duplicated().to_numpy()
        a, b = (as_numbers(self.table[name][rows]) for name in (first, second))
        return confounding(a, b) if rows.sum() > 2 else 0.0

    def confounded(self, names: Iterable[str], leaders: Iterable[str]) -> list[dict[str, Any]]:
        """Pairs with a leader that go together, strongest first; a nested `first` subdivides."""
        names, pairs = list(names), []
        for name, leader in ((name, leader) for leader in leaders for name in names):
            if leader in names and (name not in leaders or names.index(name) < names.index(leader)):
                first, second = sorted([name, leader], key=lambda column: -self.count(column))
                if (strength := self.confounding(first, second)) >= WEAKEST_CONFOUNDING:
                    nested = not self.is_quantity(first) and self.within(first, second)
                    nested = nested and not self.within(second, first)
                    pair = {"first": first, "second": second, "strength": strength}
                    pairs.append(pair | {"nested": nested})
        return sorted(pairs, key=lambda pair: -round(pair["strength"], 9))

    def _both(self, first: str, second: str) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        known = (self.levels[first] >= 0) & (self.levels[second] >= 0)
        return self.levels[first][known], self.levels[second][known]

    def _are_treatments(self, inner: str, outer: str) -> bool:
        """Doses or days, by their name or because they leave one group, the controls, whole."""
        if HOUSING & set(words(inner).split()):
            return False
        pairs = np.unique(self._both(inner, outer), axis=1)
        leaves_one_whole = 1 in np.bincount(pairs[1])
        is_named = design_role(inner) == "factor" or names_a_time(inner)
        is_small = self.count(inner) < FEWEST_SUBJECTS or self.count(outer) == 2
        return is_named or (leaves_one_whole and is_small)

    def _recodes(self, first: str, second: str) -> bool:
        """`Class` as 0 and 1 beside `Sex`, or `group` beside `treatment`: one thing said twice."""
        names = {words(first), words(second)}
        is_code = any(words(n) in GENERIC and self.is_numbered(n) for n in (first, second))
        return is_code or bool(names & GENERIC and names <= GENERIC | {"treatment", "genotype"})

    def _share_labels(self, inner: str, outer: str) -> bool:
        """`Kidney_1` is a kind of `Kidney`, or another name for it."""
        labels = self.table[[inner, outer]].dropna().drop_duplicates().map(str).to_numpy()
        return any(
            len(short) > 1 and short[0].isalpha() and short.lower() in long.lower()
            for short, long in (sorted(pair, key=len) for pair in labels)
        )
