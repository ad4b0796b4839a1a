"""Which samples should be looked at, rerun or relabelled. None is ever removed."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..numerics.grouping import pair_codes
from ..numerics.labels import better_labels
from ..numerics.matrices import Array
from ..numerics.strays import copies, strangeness
from .effects import Effects
from .factors import MOST_LEVELS_OF_A_GROUP, as_factor
from .prepared import Prepared

FALSE_RELABELLING = 0.005
MOST_SAMPLES = 400
FEW_SOUND = 0.25
FEWEST_SAMPLES = 5
FEWEST_IN_A_GROUP = 3
MANY_FEATURES, FEWEST_IN_A_CLASS = 20, 10  # in fewer variables, small groups meet by chance
FEATURES_A_SAMPLE = 5  # with fewer, a blend of the other samples can match almost anything


@dataclass(frozen=True)
class Mislabelled:
    factor: str
    label: str
    looks_like: str


def is_wide(data: Prepared) -> bool:
    n, p = data.values.shape
    return bool(n <= MOST_SAMPLES and p >= FEATURES_A_SAMPLE * n)


def find_copies(data: Prepared, scores: Array) -> dict[str, str]:
    """Each sample that repeats an earlier one. As a replicate it would flatter its group."""
    found = copies(scores) if is_wide(data) else {}
    return {data.samples[copy]: data.samples[first] for copy, first in found.items()}


def find_mislabelled(effects: Effects) -> dict[str, Mislabelled]:
    """If several columns could be mended to fit one split, the one that needs least is meant."""
    layout = effects.layout
    names = [
        name
        for name in effects.leaders
        if (not layout.is_quantity(name) or layout.is_stepped(name))
        and name not in layout.batches
        and layout.count(name) <= MOST_LEVELS_OF_A_GROUP
    ]
    if len(layout.rows) > MOST_SAMPLES:
        return {}
    names.sort(key=layout.is_numbered)  # of two names for one thing, the one in words
    found = [_relabel(name, effects, FALSE_RELABELLING / len(names)) for name in names]
    return min(filter(None, found), key=len, default={})


def _relabel(name: str, effects: Effects, false_alarm: float) -> dict[str, Mislabelled]:
    layout = effects.layout
    others = [
        other
        for other in effects.leaders
        if other != name
        and not layout.within(other, name)
        and (effects.of[other].shows or effects.alone[other] < effects.limit)
    ]
    known = layout.levels[name] >= 0
    given = [layout.numbers(other)[known] for other in others]
    labels, column = layout.levels[name][known], layout.table[name][known]
    fewest = FEWEST_IN_A_GROUP if effects.n_features >= MANY_FEATURES else FEWEST_IN_A_CLASS
    better = better_labels(effects.models.scores[known], labels, given, false_alarm, fewest)
    if layout.is_quantity(name) and sorted(better) != sorted(labels):
        better = np.where(abs(better - labels) > 1, better, labels)  # a sample may just be early
    words = dict(zip(labels, as_factor(column, is_batch=True), strict=True))
    return {
        column.index[row]: Mislabelled(name, words[labels[row]], words[better[row]])
        for row in np.flatnonzero(better != labels)
    }


def measure_strangeness(data: Prepared, scores: Array, effects: Effects) -> pd.DataFrame:
    """Each tested sample's `ratio`, whether it is an `outlier`, and in what `company`."""
    layout = effects.layout
    n = len(layout.rows)
    if n < FEWEST_SAMPLES:
        return pd.DataFrame(
            {"ratio": np.nan, "outlier": False, "company": range(n)}, layout.table.index
        )
    groupings = _expected_groups(effects)
    groupings += [pair_codes(a + 1, b + 1) for a, b in combinations(groupings, 2)]
    noise = None if data.scaled else data.transformed.of(layout.rows).counting_noise
    found = strangeness(scores[layout.rows], groupings, noise)
    outlier = found.is_odd & ~whole_groups(found.is_odd, effects)
    columns = {"ratio": found.ratio, "outlier": outlier, "company": found.company}
    return pd.DataFrame(columns, layout.table.index)


def whole_groups(is_odd: NDArray[np.bool_], effects: Effects) -> NDArray[np.bool_]:
    """The odd samples that are nearly all of their group, which may well be unlike the rest.

    A subject is no such group: to have every repeat odd is no excuse.
    """
    excused = np.full(len(is_odd), False)
    for levels in _expected_groups(effects, but=effects.layout.subjects):
        n_sound = np.bincount(levels + 1, ~is_odd)
        excused |= (levels >= 0) & (n_sound < FEW_SOUND * np.bincount(levels + 1))[levels + 1]
    return excused


def _expected_groups(effects: Effects, but: str | None = None) -> list[NDArray[np.intp]]:
    layout = effects.layout
    return [
        layout.levels[name]
        for name in effects.leaders
        if name != but and (effects.alone[name] < effects.limit or effects.of[name].shows)
        if not layout.is_quantity(name) or len(layout.rows) >= 2 * layout.count(name)
    ]
