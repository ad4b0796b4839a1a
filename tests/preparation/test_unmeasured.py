"""Gaps that cover whole batches are not low."""

import numpy as np
import pandas as pd
import pytest

from eigenreport import pca
from eigenreport.numerics.association import eta_squared


def plexes(count, size, seed=0):
    """Each set lacks its own faint proteins, and a few channels read zero. Arms alternate."""
    random = np.random.default_rng(seed)
    plex, arm = np.repeat(np.arange(count), size), np.arange(count * size) % 2
    level = random.normal(20, 2, 600)
    logs = (
        level + np.outer(arm, random.normal(0, 0.4, 600)) + random.normal(0, 0.2, (len(arm), 600))
    )
    lacks = random.random((count, 600)) < 0.4 / (1 + np.exp(level - 19))
    return np.where(lacks[plex] | (random.random(logs.shape) < 0.003), 0, 2**logs), plex, arm


@pytest.mark.parametrize(
    ("count", "size", "column"), [(4, 10, None), (2, 6, "Plex"), (5, 4, "run")]
)
def test_the_arms_and_not_the_sets_make_pc1(prepared, count, size, column):
    values, plex, arm = plexes(count, size)
    sheet = pd.DataFrame({column: plex}, plex.astype(str) + np.arange(len(arm)).astype(str))
    data = prepared(values, "intensities", sheet if column else None)
    assert data.summary["n_filled_low"] == 0
    assert eta_squared(pca(data.values).scores[:, 0], arm) > 0.9
    as_low = prepared(values, "intensities", gaps="low")
    assert eta_squared(pca(as_low.values).scores[:, 0], plex) > 0.9


def test_gaps_below_detection_stay_low_beside_a_batch(prepared):
    random = np.random.default_rng(0)
    logs = random.normal(20, 2, 600) + random.normal(0, 0.6, (24, 600))
    sheet = pd.DataFrame({"batch": np.arange(24) // 6}, [f"s{row}" for row in range(24)])
    summary = prepared(np.where(logs < 18.5, 0, 2**logs), "intensities", sheet).summary
    assert summary["n_filled_low"] == summary["n_filled"] > 0


def test_two_groups_that_each_lack_their_own_are_conditions(prepared):
    summary = prepared(plexes(2, 10)[0], "intensities").summary
    assert summary["n_filled_low"] == summary["n_filled"] > 0


def test_one_failed_channel_does_not_make_the_sets_gaps_low(prepared):
    values, plex, _ = plexes(2, 6)
    values[3, 100:] = 0
    sheet = pd.DataFrame({"plex": plex}, [f"s{row}" for row in range(12)])
    assert prepared(values, "intensities", sheet).summary["n_filled_low"] == 0
