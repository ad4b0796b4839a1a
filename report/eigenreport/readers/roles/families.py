"""Several quantities for each sample, side by side: `A count`, `B count`, `A TPM`, `B TPM`."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ...model.errors import ReportError, listing
from ...model.flags import flag
from ...model.notes import Note
from ...model.vocabulary import quantity_rank, words
from ..grids.grid import Grid
from ..messages import choose_layer
from .parts import Samples
from .profiles import Profiles

Families = dict[str, Samples]

MOST_COLUMNS = 3000
LONGEST_QUANTITY = 100  # characters
BARE = "plain"  # the family whose columns bear the samples' names alone
_JOINT = re.compile(r"[-_.: ]+")
_BARE_RANK = (False, 2)  # as raw counts
_INTENSITY_RANK = (False, 3)
_ALSO_GROUPS = ("ct", "raw", "norm", "area", "signal", "height")  # control, normal and so on


def find_families(grid: Grid, samples: Samples, stated: str | None) -> Families:
    """The columns by their quantity, the best first; all under "" if there is only one.

    `liver_WT1` and `kidney_WT1` have the same form, so the words or the values must agree.
    """
    if named := named_families(samples):
        return named
    for families in _candidates(samples):
        names = next(iter(families.values())).values()
        is_most = 2 * _size(families) >= len(samples)
        if (
            len(families) == 1
            or not is_most
            or len(names) < 3
            or not _differ_in_kind(grid, families)
        ):
            continue
        are_numbers = any(map(str.isdecimal, names))
        if stated or (all if are_numbers else any)(map(quantity_rank, families)):
            return dict(sorted(families.items(), key=lambda family: _rank(family[0])))
        if not are_numbers:
            raise ReportError(
                f"{grid.file} has each sample's name under {listing(families)}, with values of "
                f"different kinds. Choose one with {flag('layer')}, or keep all with "
                f"{flag('as_is', True)}."
            )
    return {"": samples}


def named_families(samples: Samples) -> Families:
    """Those whose shared words name a quantity, as `Intensity` does; the best first."""
    found = []
    for families in _candidates(samples) if any(map(quantity_rank, _some(samples))) else ():
        named = {name: it for name, it in families.items() if name == BARE or quantity_rank(name)}
        names = list(next(iter(families.values())).values())
        is_enough = len(named) > 1 or (len(names) > 2 and named.keys() - {BARE})
        if is_enough and not any(map(quantity_rank, names[:20])):
            found.append(named)
    # The most samples: `A_1 Intensity` is not the sample A with the quantity `1 Intensity`.
    best = max(
        found,
        key=lambda it: (not min(map(_rank, it))[0], _size(it) // len(it), len(it)),
        default={},
    )
    if all(words(name) in _ALSO_GROUPS for name in best):
        return {}
    return dict(sorted(best.items(), key=lambda family: _rank(family[0])))


def one_quantity(
    grid: Grid, columns: list[int], stated: str | None, notes: list[Note]
) -> list[int]:
    """Of features under a two-row header, each with its `RT`, `Area` and so on: the one to read."""
    families: dict[str, list[int]] = defaultdict(list)
    for column in columns if grid.tiers else ():
        families[grid.header[column].rpartition("_")[2]].append(column)
    layers = sorted((name for name in families if len(families[name]) >= 5), key=_rank)
    if len(layers) < 2 or _rank(layers[0]) > _INTENSITY_RANK:
        return columns
    return families[choose_layer(grid.file, layers, stated, notes)]


def _rank(name: str) -> tuple[bool, int]:
    return _BARE_RANK if name == BARE else quantity_rank(name) or (True, 99)


def _some(samples: Samples) -> list[str]:
    return list(samples.values())[:: len(samples) // 100 + 1]


def _size(families: Families) -> int:
    return sum(map(len, families.values()))


def _candidates(samples: Samples) -> Iterator[Families]:
    """Each set of starts, or of ends, that all go with the same two or more other parts."""
    for quantity_first in (True, False) if len(samples) <= MOST_COLUMNS else ():
        parts: dict[str, dict[str, int]] = defaultdict(dict)
        for column, name in samples.items():
            parts[BARE][name] = column
            ends = (0, LONGEST_QUANTITY) if quantity_first else (len(name) - LONGEST_QUANTITY,)
            for joint in _JOINT.finditer(name, *ends):
                start, end = name[: joint.start()], name[joint.end() :]
                quantity, sample = (start, end) if quantity_first else (end, start)
                parts[quantity][sample] = column
        shared = dict.fromkeys(frozenset(it) for it in list(parts.values())[1:] if len(it) > 1)
        for names in sorted(shared, key=len, reverse=True)[:100]:
            yield {
                quantity: {column: name for name, column in columns.items() if name in names}
                for quantity, columns in parts.items()
                if names <= columns.keys()
            }


def _differ_in_kind(grid: Grid, families: Families) -> bool:
    """Whether the columns are alike within each family, and unlike between them."""
    profiles = []
    for columns in list(families.values())[:10]:
        profiles.append(one := Profiles.of(grid, list(columns)))
        if np.ptp(one.size) > 1 or len(set(one.whole)) > 1:
            return False
    sizes = [np.median(it.size) for it in profiles]
    return bool(np.ptp(sizes) > 1.5) or len({bool(it.whole[0]) for it in profiles}) > 1
