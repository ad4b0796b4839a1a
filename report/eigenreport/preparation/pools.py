"""Pooled quality controls: one mixture, measured again and again among the samples."""

import re

import numpy as np
import pandas as pd

from .factors import is_quantity
from .prepared import Prepared

LEVEL = r"(?i)(?:pool(?:ed)?[\W_]?)?(?:p?qc|quality[\W_]?control)(?:[\W_]?pool)?|pool(?:ed)?"
IN_A_NAME = r"(?i)(?<![a-z])(?:p?qc|pool(?:ed)?(?:qc)?)(?![a-z])"
FEWEST_POOLS = 3
FEWEST_FEATURES = 20  # in an ordinary table, QC is likelier to be Quebec


def find_pools(prepared: Prepared) -> pd.Series:
    """Whether each sample is one: called so, a minority, and more alike than the others."""
    none = pd.Series(False, prepared.samples)
    if not isinstance(prepared.values, np.ndarray) or len(prepared.features) < FEWEST_FEATURES:
        return none
    candidates = [
        column.isin(
            [level for level in column.dropna().unique() if re.fullmatch(LEVEL, str(level))]
        )
        for _, column in prepared.metadata.items()
        if not is_quantity(column) and column.nunique() <= len(column) / 2
    ]
    for called in [*candidates, prepared.samples.to_series().str.contains(IN_A_NAME)]:
        if FEWEST_POOLS <= called.sum() <= len(called) / 2:
            pools, others = (
                prepared.values[rows].var(axis=0, ddof=1) for rows in (called, ~called)
            )
            if np.mean(pools < others) > 0.5:
                return called
    return none
