import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from eigenreport.numerics.association import (
    adjusted_eta_squared,
    associate,
    confounding,
    correlation,
    eta_squared,
    is_nested,
)

R = json.loads((Path(__file__).parent / "oracles/pca.json").read_text())["plants"]
PLANTS = {name: np.array(column) for name, column in R["data"].items()}


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape)


def test_eta_squared_agrees_with_r():
    assert eta_squared(PLANTS["uptake"], PLANTS["conc"]) == pytest.approx(R["r2"])
    assert adjusted_eta_squared(PLANTS["uptake"], PLANTS["conc"]) == pytest.approx(R["adjusted_r2"])


@pytest.mark.parametrize(("factor", "p_value"), [("Type", "p_type"), ("conc", "p_conc")])
def test_repeated_measures_agree_with_aov(factor, p_value):
    found = associate(PLANTS["uptake"], PLANTS[factor], PLANTS["Plant"])
    assert found.p_value == pytest.approx(R[p_value], rel=1e-8, abs=0)


def test_a_quantity_agrees_with_scipy():
    x, y = PLANTS["conc"].astype(float), -PLANTS["uptake"]
    peer, found = stats.pearsonr(x, y), associate(y, x)
    assert correlation(y, x) == pytest.approx(peer.statistic)
    assert found.p_value == pytest.approx(peer.pvalue)
    assert found.strength == pytest.approx(1 - (1 - peer.statistic**2) * 83 / 82)


def test_many_levels_win_nothing():
    scores, groups = noise(400, 50), np.arange(400) % 200
    assert eta_squared(scores, groups).mean() == pytest.approx(0.5, abs=0.02)
    assert adjusted_eta_squared(scores, groups).mean() < 0.05


@pytest.mark.parametrize("kind", ["between", "within", "mixed", "quantity"])
def test_subject_effects_are_not_taken_for_a_factor(kind):
    subjects = np.arange(160) // 8
    factor = {
        "between": subjects % 2,
        "within": np.arange(160) % 2,
        "mixed": np.arange(160) // 60,
        "quantity": subjects + np.arange(160) % 2 / 2,
    }[kind]
    effects = noise(220, 1000)
    scores = (
        3 * effects[subjects] + effects[20:60][2 * subjects + np.arange(160) % 2] + effects[60:]
    )
    false_alarms = np.mean(associate(scores, factor, subjects).p_value < 0.05)
    assert false_alarms == pytest.approx(0.05, abs=0.025)


def test_a_small_change_within_subjects_is_found_and_stays_small():
    subjects, after = np.arange(40) // 2, np.arange(40) % 2
    scores = 5 * noise(20)[subjects] + after + 0.1 * noise(40)
    found = associate(scores, after, subjects)
    assert found.p_value < 1e-10 < 0.1 < associate(scores, after).p_value
    assert found.strength == pytest.approx(0.25 / scores.var(), rel=0.2)


@pytest.mark.parametrize("factor", [[1, 1, 1], [1, 2, 3], [0.1, 0.1, 0.1]])
def test_a_factor_that_cannot_be_tested_explains_nothing(factor):
    found = associate(noise(3, 2), factor)
    assert_allclose([found.strength, found.p_value], [[0, 0], [1, 1]])


def test_confounding_runs_from_crossed_to_nested():
    rows = np.arange(48)
    assert confounding(rows % 2, rows // 24) == 0
    assert confounding(rows // 6, rows // 24) == pytest.approx(1)
    assert confounding(rows // 24, (rows // 24).astype(float)) == pytest.approx(1)
    assert is_nested(rows // 6, rows // 24)
    assert not is_nested(rows // 24, rows // 6)


def test_in_a_large_table_confounding_is_cramers_v_squared():
    a, b = (
        np.digitize(column, [-0.5, 0.5]) for column in (noise(20_000, 2) @ [[1, 1], [0, 0.4]]).T
    )
    v = stats.contingency.association(stats.contingency.crosstab(a, b).count)
    assert confounding(a, b) == pytest.approx(v**2, rel=1e-3)
