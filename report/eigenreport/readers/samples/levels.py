"""One spelling for each level of the metadata."""

import re
from collections import Counter

import pandas as pd

from ...model.notes import Note, guess
from .names import without_folders

MOST_SPELLINGS = 3  # more, as `NP`, `nP`, `Np` and `np`, spell a factorial design
_GENOTYPE = re.compile(r"(?:([a-z])\1)+|[a-z]", re.IGNORECASE)  # Aa, AaBb, or an allele


def tidy_levels(metadata: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    """Paths lose their folders, and `control` joins `Control`."""
    metadata = metadata.copy()
    for name in [name for name, column in metadata.items() if column.dtype.kind == "O"]:
        counts = metadata[name].value_counts(sort=False)
        levels = list(counts.sort_values(ascending=False, kind="stable").index)
        spellings = dict(zip(levels, without_folders(levels), strict=True))
        if merged := _one_case(levels, len(metadata)):
            notes.append(guess("reading.one_case", column=name))
            spellings |= merged
        if any(before != after for before, after in spellings.items()):
            metadata[name] = metadata[name].astype(object).map(spellings).astype(object)
    return metadata


def _one_case(levels: list[str], samples: int) -> dict[str, str]:
    """The first spelling wins, in a column of groups. In a genotype, case has a meaning."""
    usual = {level.casefold(): level for level in reversed(levels)}
    merged = {it: usual[it.casefold()] for it in levels if usual[it.casefold()] != it}
    is_sex = usual.keys() == {"m", "f"}
    is_coded = max(Counter(merged.values()).values(), default=0) >= MOST_SPELLINGS
    if (
        is_coded
        or 2 * len(usual) > samples
        or (all(map(_GENOTYPE.fullmatch, merged)) and not is_sex)
    ):
        return {}
    return merged
