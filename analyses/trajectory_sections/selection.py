"""A last step of preparing a table, which only a trajectory needs."""

from dataclasses import replace

import numpy as np

from eigenreport import principal_curve
from eigenreport.model.notes import guess
from eigenreport.numerics.curve import reduction
from eigenreport.numerics.matrices import Array
from eigenreport.numerics.trajectory import feature_trends, judge
from eigenreport.numerics.trajectory.cloud import FEWEST_FOR_A_PROFILE
from eigenreport.preparation import Prepared

NARROW = 0.1  # of the widest feature's spread
UNCHANGING = 0.1  # as the share of a feature's variance that its trend explains


def unscaled_if_that_shows_a_curve(data: Prepared) -> Prepared:
    """Take back a guess to scale, where it would blow idle columns up to hide a curve."""
    is_small = isinstance(data.values, np.ndarray) and 2 < len(data.features) < FEWEST_FOR_A_PROFILE
    if not (data.scaled and is_small and only_wide_columns_trace_a_curve(data.values)):
        return data
    notes = [note for note in data.notes if note.kind != "preparation.scaled"]
    notes.append(guess("trajectory.unscaled"))
    summary = data.summary | {"scaled": False, "scale_reason": "the narrow features are only noise"}
    return replace(data, scaled=False, summary=summary, notes=tuple(notes))


def only_wide_columns_trace_a_curve(values: Array) -> bool:
    sample = values[reduction.thinned(values - values.mean(axis=0))]
    spreads = sample.std(axis=0)
    is_narrow = spreads < NARROW * spreads.max()
    if np.count_nonzero(~is_narrow) < 2:
        return False
    wide = sample[:, ~is_narrow]
    curve = principal_curve(wide)
    effects = feature_trends(sample, curve.pseudotime).effect
    return judge(wide, curve).shape == "curve" and bool((effects[is_narrow] < UNCHANGING).all())
