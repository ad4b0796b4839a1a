"""Which metadata columns describe the samples, and whose measurement each sample is."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..model.flags import flag
from ..model.vocabulary import (
    design_role,
    names_a_batch,
    names_a_category,
    names_a_subject,
    names_an_id,
    words,
)
from ..options import TableOptions
from .prepared import metadata_column

NUMBERED_REPEAT = r"^(.+)[_.\-]\d+$"
LANE = r"(?i)^(.+?)[_.\-](?:L00\d|lane_?\d|tech(?:rep)?_?\d)(?:_R1)?(?:_001)?$"
BARCODE = r"[ACGT]{8}[_.\-]\d+$"  # the same barcode in two libraries is two cells
MOST_LEVELS_PER_SAMPLE = 0.8
MOST_LEVELS_OF_A_GROUP = 12
FEWEST_SUBJECTS = 6
FEWEST_UNDESCRIBED_SUBJECTS = 20  # a study with so many unlabelled conditions is rarer
FOUND_GROUPS = r"\b(?:louvain|leiden|k ?means|clusters?|snn res)\b"
TALLIES = (
    r"\b(?:n|num|number of|total) ?(?:genes?|counts?|features?|umis?|reads)\b|\blib(?:rary)? size"
    r"|\b(?:un)?(?:mapped|aligned)\b|\bmapping\b|\bsize factor|\b(?:s|g2 ?m|doublet) scores?\b"
    r"|^(?=.*\b(?:pct|percent|fraction)\b).*\b(?:counts|mt|mito|ribo|rb|ercc)\b"
)


def is_quantity(column: pd.Series) -> bool:
    """Whether a factor holds numbers to correlate with, and not categories."""
    return pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)


def as_factor(column: pd.Series, is_group: bool = False, is_batch: bool = False) -> pd.Series:
    """Floats for a quantity, text for categories. Numbers that only name a batch become text."""
    if is_quantity(column):
        column = column.astype("float64")
        column = column.where(column.abs() < float("inf"))
        is_few = column.nunique() <= MOST_LEVELS_OF_A_GROUP
        is_named = names_a_category(str(column.name)) or (
            names_a_batch(str(column.name)) and is_few
        )
        is_code = is_named or (is_group and is_few)
        is_outcome = words(str(column.name)) == "target" and not is_few
        if not is_batch and (not is_code or is_outcome or (column.dropna() % 1).any()):
            return column
        return column.map("{:.15g}".format, na_action="ignore").astype(object)
    codes, levels = pd.factorize(column)
    words_or_gap = np.array([*map(str, levels), np.nan], object)
    return pd.Series(words_or_gap[codes], column.index, object, column.name)


def as_numbers(factor: pd.Series) -> NDArray[Any]:
    """A factor as `numerics.association` likes it: floats, or integer codes for categories."""
    return factor.to_numpy() if is_quantity(factor) else pd.factorize(factor)[0]


def is_informative(factor: pd.Series) -> bool:
    """False for a constant, an id, a row number or free text."""
    levels, name = factor.nunique(), str(factor.name)
    if is_quantity(factor):
        counts_rows = levels == len(factor) == factor.max() - factor.min() + 1
        counts_rows = counts_rows and factor.min() in (0, 1) and not (factor % 1).any()
        is_meant = design_role(name) in ("factor", "covariate") or "order" in words(name).split()
        return levels > 1 and not names_an_id(name) and (is_meant or not counts_rows)
    return 1 < levels <= MOST_LEVELS_PER_SAMPLE * factor.count()


def derived_columns(factors: pd.DataFrame) -> list[str]:
    """What a pipeline worked out from the measurements: clusters, tallies and cell-cycle calls."""
    names = {name: words(name) for name in factors}
    has_cycle = "s score" in names.values()
    return [
        name
        for name, said in names.items()
        if re.search(FOUND_GROUPS, said)
        or (is_quantity(factors[name]) and re.search(TALLIES, said))
        or (has_cycle and said == "phase")
    ]


def find_subjects(metadata: pd.DataFrame, options: TableOptions) -> tuple[pd.Series | None, str]:
    """Each sample's subject, if some were measured more than once, and where that was found."""
    ids = metadata.index.to_series()
    if options.subject is not None:
        if options.subject.casefold() == "none":
            return None, ""
        if options.subject in (metadata.index.name, options.id):
            column = ids
        else:
            column = metadata_column(metadata, options.subject, flag("subject"), options.data.name)
        if _repeats(column):
            return _as_subjects(column), f"the column '{options.subject}'"
        if (stems := _stems(column)) is not None:
            return stems, f"the column '{options.subject}', up to its last number"
        return None, ""

    for name, column in metadata.items():
        if names_a_subject(name) and _repeats(column):
            return _as_subjects(column), f"the column '{name}'"
    if (libraries := without_lanes(ids)) is not None:
        return libraries, "the sample ids, without their lanes"
    if (stems := _stems(ids)) is not None and _outnumber_conditions(stems, metadata):
        return stems, "the sample ids, up to their last number"
    return None, ""


def without_lanes(ids: pd.Series) -> pd.Series | None:
    """`WT1` for `WT1_L001` and `WT1_L002`, which are one library sequenced twice."""
    if not re.match(LANE, str(ids.iloc[0])):
        return None
    libraries = ids.astype(str).str.extract(LANE, expand=False).rename(None)
    return libraries if libraries.notna().all() and _repeats(libraries) else None


def constant_within(column: pd.Series, subjects: pd.Series) -> bool:
    """Whether a column describes the subjects, and not their single measurements."""
    return bool(column.groupby(subjects.to_numpy()).nunique().max() <= 1)


def _repeats(column: pd.Series) -> bool:
    return 1 < column.nunique() < column.count()


def _as_subjects(column: pd.Series) -> pd.Series:
    """A sample whose subject is unknown stands for itself."""
    return column.astype(str).where(column.notna(), "sample " + column.index.to_series())


def _stems(ids: pd.Series) -> pd.Series | None:
    """`309` for `309_1` … `309_15`, if every id has that form."""
    first = str(ids.iloc[0])
    if not re.match(NUMBERED_REPEAT, first) or re.search(BARCODE, first):
        return None
    stems = ids.astype(str).str.extract(NUMBERED_REPEAT, expand=False).rename(None)
    return stems if stems.notna().all() and _repeats(stems) else None


def _outnumber_conditions(stems: pd.Series, metadata: pd.DataFrame) -> bool:
    """Tell `309_1`, a mouse's first measurement, from `treated_1`, a condition's first replicate.

    Conditions are told apart by the metadata; subjects come several to a condition.
    """
    factors = [
        factor for _, column in metadata.items() if is_informative(factor := as_factor(column))
    ]
    describing = [factor for factor in factors if constant_within(factor, stems)]
    if not describing:
        return stems.nunique() >= FEWEST_UNDESCRIBED_SUBJECTS
    # Beside categories, a number such as weight would tell every subject apart.
    conditions = [factor for factor in describing if not is_quantity(factor)] or describing
    n_conditions = len(pd.concat(conditions, axis=1).drop_duplicates())
    return stems.nunique() >= max(FEWEST_SUBJECTS, 2 * n_conditions)
