"""Whether gaps are random or stand for too little to detect, and the fill that suits each.

Unless group means are asked for, no label enters a fill.
"""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..model.dataset import Dataset
from ..model.notes import guess
from ..numerics.imputation import fill_group_means, fill_iterative, fill_low, fill_means
from ..numerics.matrices import Array, Matrix
from ..numerics.passes import entrywise
from ..options import TableOptions, Transform
from .cleaning import WorkingTable, drop_empty
from .kinds import FEWEST_IN_A_PROFILE, LARGEST_LOG
from .opening import shown_features
from .transforms import Transformed
from .unmeasured import gaps_cover_batches

Gaps = Literal["low", "as marked", "random"]

FEWEST_FEATURES = 50
LOWER_BY = 0.3  # standard deviations of the features' levels
BEYOND_CHANCE = 3  # standard errors
SHARED_PATTERN = 2  # times the largest eigenvalue that independent gaps would give
MOST_SAMPLES = 200


def judge_gaps(
    table: WorkingTable, dataset: Dataset, options: TableOptions, method: Transform
) -> Gaps:
    """Which gaps count as low. An intensity of zero or less becomes a gap first."""
    had_zeros = _clear_unloggable(table, method, is_guess=options.transform is None)
    if not table.is_dense or not (gaps := np.isnan(table.values)).any():
        return "random"
    if options.gaps:
        return options.gaps
    if gaps_cover_batches(gaps, dataset.metadata.reindex(table.samples), options.batch):
        table.notes.append(guess("preparation.unmeasured"))
        return "random"
    if options.impute == "iterative" and (had_zeros or _look_low(table, dataset, method)):
        return "low"
    return "random" if dataset.below_detection is None else "as marked"


def _look_low(table: WorkingTable, dataset: Dataset, method: Transform) -> bool:
    if method in ("intensities", "log"):
        return gaps_look_low(np.log2(np.maximum(table.values, 0) + (method == "log")))
    if method == "ct":
        return gaps_look_low(np.nanmax(table.values) - table.values)
    is_profile = dataset.kind != "other" or len(table.features) >= FEWEST_IN_A_PROFILE
    are_logs = method == "none" and is_profile and 1 < np.nanmax(table.values) <= LARGEST_LOG
    return bool(are_logs and gaps_look_low(table.values))


def low_cells(table: WorkingTable, dataset: Dataset, gaps: Gaps) -> NDArray[np.bool_] | None:
    if gaps == "low":
        return np.isnan(table.values)
    if gaps == "random" or dataset.below_detection is None:
        return None
    rows = dataset.samples.get_indexer(table.samples)
    columns = shown_features(dataset).get_indexer(table.features)
    return dataset.below_detection[np.ix_(rows, columns)]


def fill_gaps(
    table: WorkingTable, low: NDArray[np.bool_] | None, done: Transformed, impute: str, groups: Any
) -> Matrix:
    values = table.values
    if low is not None and low.any():
        values = np.where(
            low, low_values(values, done, table.features.map(table.limits).to_numpy(float)), values
        )
        table.notes.append(guess("preparation.filled_low", count=low.sum()))
    if table.is_dense and (count := np.isnan(values).sum()):
        values = fill(values, impute, groups)
        table.notes.append(guess("preparation.filled", count=count, method=impute))
    return values


def fill(unfilled: Array, method: str, groups: Any) -> Array:
    """Fill random gaps; only "group-mean" looks at the groups."""
    if method == "group-mean":
        return fill_group_means(unfilled, groups)
    return fill_means(unfilled) if method == "mean" else fill_iterative(unfilled)


def low_values(unfilled: Array, done: Transformed, limits: Array) -> Array:
    """What stands for too little. A few columns may differ in unit, so each gets half its least."""
    sign = -1 if done.method == "ct" else 1
    is_profile = unfilled.shape[1] >= FEWEST_FEATURES
    are_logs = done.method != "none" or (is_profile and np.nanmax(unfilled) <= LARGEST_LOG)
    if are_logs and is_profile:
        return sign * fill_low(sign * unfilled)
    least = np.nanmin(sign * unfilled, axis=0)
    if not are_logs:
        return np.minimum(np.fmin(least, limits) / 2, least)
    if done.formula == "log2(x)":
        least = np.fmin(least, np.log2(np.where(limits > 0, limits, np.nan)))
    return sign * (least - 1)


def _clear_unloggable(table: WorkingTable, method: Transform, is_guess: bool) -> bool:
    if method == "log" and is_guess and (count := table.census.n_negative):
        table.values = entrywise(table.values, lambda values: np.maximum(values, 0))
        table.notes.append(guess("preparation.negatives", count=count))
    if method != "intensities":
        return False
    table.make_dense()
    gaps = np.isnan(table.values).sum()
    if count := np.sum(table.values <= 0):
        table.values = np.where(table.values > 0, table.values, np.nan)
        table.notes.append(guess("preparation.not_positive", count=count))
        drop_empty(table)
    return bool(count > gaps)


def gaps_look_low(logs: Array) -> bool:
    """Faint features have more of them, or the same samples lack a whole set of features."""
    gaps = np.isnan(logs)
    if logs.shape[1] < FEWEST_FEATURES or not gaps.any():
        return False
    are_amounts = np.nanmin(logs) >= 0  # and not ratios, for which low means nothing
    return _fall_on_faint_features(logs, gaps) or bool(are_amounts and _share_a_pattern(gaps))


def _fall_on_faint_features(logs: Array, gaps: NDArray[np.bool_]) -> bool:
    level, weight = np.nanmean(logs, axis=0), gaps.sum(axis=0) / gaps.sum()
    shortfall = (level.mean() - weight @ level) / (level.std() or np.inf)
    by_chance = np.sqrt(np.sum((weight - weight.mean()) ** 2))
    return bool(shortfall > max(LOWER_BY, BEYOND_CHANCE * by_chance))


def _share_a_pattern(gaps: NDArray[np.bool_]) -> bool:
    gaps = gaps[:: -(-len(gaps) // MOST_SAMPLES)]
    pattern = gaps - gaps.mean(axis=0)
    pattern -= pattern.mean(axis=1, keepdims=True)
    pattern /= np.maximum(np.linalg.norm(pattern, axis=1, keepdims=True), 1e-9)
    n, gappy = len(gaps), max(int(gaps.any(axis=0).sum()), 1)
    by_chance = n / (n - 1) * (1 + np.sqrt(n / gappy)) ** 2
    return bool(np.linalg.eigvalsh(pattern @ pattern.T)[-1] > SHARED_PATTERN * by_chance)
