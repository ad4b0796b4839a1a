"""From a table to a shape, an order and its stability, on data whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from numpy.random import default_rng
from scipy.stats import rankdata, spearmanr

from eigenreport import pca
from eigenreport.numerics.trajectory import feature_trends
from eigenreport.numerics.trajectory.cloud import Cloud, Table
from eigenreport.numerics.trajectory.curves import remoteness
from eigenreport.numerics.trajectory.hints import Hints
from eigenreport.numerics.trajectory.loops import turns
from eigenreport.numerics.trajectory.ranks import spearman
from eigenreport.numerics.trajectory.tracing import trace
from shapes import SHAPES, expression, recovery, sample, star, troubled


def traced(values, has_signal=True, **hints):
    fit = pca(values, min(30, *values.shape))
    table = Table(values, min(10, fit.n_components), fit.n_components)
    return trace(table, table.cloud(fit.scores, values), Hints(**hints), has_signal)


def series(n, noise, seed=0):
    rng = default_rng(seed)
    time = rng.uniform(size=n)
    return expression(np.column_stack([np.cos(4 * time), np.sin(4 * time)]), rng, noise), time


def ring(n, seed=0):
    rng = default_rng(seed)
    angle = rng.uniform(0, 2 * np.pi, n)
    return np.column_stack([np.cos(angle), np.sin(angle)]) + rng.normal(0, 0.08, (n, 2)), angle


def test_spearman_is_scipys_over_the_known_pairs():
    first, second = default_rng(0).integers(6, size=(2, 50)).astype(float)
    second[::7] = np.nan
    assert spearman(first, second) == pytest.approx(spearmanr(first, second, nan_policy="omit")[0])
    assert spearman(first, np.ones(50)) == 0


@pytest.mark.parametrize("name", [name for name in SHAPES if name != "line"])
def test_clean_shapes_are_followed_however_they_coil(name):
    points, position = troubled(name, 300, "dimensions", default_rng(0))
    found = traced(points, has_signal=False)
    assert found.verdict.shape == "curve"
    assert recovery(found.path.pseudotime, position) > 0.99


def test_a_line_is_a_line():
    assert traced(sample("line", 200, default_rng(0))[0]).verdict.shape == "line"


def test_stability_and_intervals_follow_the_noise():
    fits = [(traced(values), time) for values, time in (series(120, noise) for noise in (1, 3, 8))]
    stabilities = [found.verdict.stability for found, _ in fits]
    widths = [np.median(np.diff(found.refits.intervals)) for found, _ in fits]
    assert stabilities == sorted(stabilities, reverse=True)
    assert widths == sorted(widths)
    assert stabilities[0] > 0.95 > 0.6 > stabilities[-1]
    assert recovery(fits[0][0].path.pseudotime, fits[0][1]) > 0.98


@pytest.mark.parametrize("noise", [1, 3])
@pytest.mark.parametrize("guides", [False, True])
def test_intervals_hold_most_true_ranks(noise, guides):
    values, time = series(200, noise)
    stage = np.floor(8 * time)
    lowest, highest = traced(values, time=stage, time_guides=guides).refits.intervals.T
    assert np.mean((lowest <= rankdata(time)) & (rankdata(time) <= highest)) > 0.87
    assert np.median(highest - lowest) < 40 * noise


def test_a_samples_level_and_contrast_do_not_lead_the_order_astray(root):
    table = pd.read_csv(root / "tests" / "data" / "tcell34.csv", index_col=0)
    hours, values = table.pop("hours").to_numpy(), table.select_dtypes("number").to_numpy()
    for seed in (11, 13, 19):
        rows = default_rng(seed).permutation(340)[:306]
        assert recovery(traced(values[rows]).path.pseudotime, hours[rows]) > 0.9


def test_known_times_find_a_weak_series_behind_a_strong_nuisance():
    rng = default_rng(1)
    time, nuisance = rng.uniform(size=200), rng.normal(0, 2, 200)
    values = expression(np.column_stack([2 * time, nuisance]), rng, 1)
    known = np.where(np.arange(200) % 2, time, np.nan)
    assert recovery(traced(values).path.pseudotime, time) < 0.3
    found = traced(values, time=known, time_guides=True)
    assert spearman(found.path.pseudotime[::2], time[::2]) > 0.9
    assert spearman(found.blind, known) > 0.9


@pytest.mark.parametrize("noise", [0.5, 2.5])
@pytest.mark.parametrize(("first", "last"), [(0, 0.02), (0, 0.3), (0.35, 0.65)])
def test_times_that_are_known_for_one_stretch_do_not_fold_the_rest(first, last, noise):
    values, time = series(150, noise)
    known = np.where((first < time) & (time < last), time, np.nan)
    found = traced(values, time=known, time_guides=True)
    assert (
        recovery(found.path.pseudotime, time)
        > recovery(traced(values).path.pseudotime, time) - 0.02
    )


def test_the_quoted_agreement_is_not_fooled_by_times_that_mean_nothing():
    quoted, in_sample = [], []
    for seed in range(20):
        rng = default_rng(seed)
        time = rng.uniform(size=40)
        found = traced(rng.normal(size=(40, 60)), has_signal=False, time=time, time_guides=True)
        in_sample.append(spearman(found.path.pseudotime, time))
        assert found.verdict.shape == "none"
        quoted.append(spearman(found.blind, time))
    # By chance alone each has a deviation of 0.16, and so their mean has one of 0.04.
    assert np.mean(quoted) < 0.12 < 0.3 < np.mean(in_sample)


def test_in_much_noise_the_start_outweighs_a_curve_that_contradicts_it():
    rng = default_rng(2)
    values = expression(rng.uniform(0, [2.3, 2], (250, 2)), rng, 3)
    start = int(np.argsort(traced(values).path.pseudotime)[125])
    found = traced(values, start=start)
    assert found.plan.anchor == start
    assert rankdata(found.path.pseudotime)[start] < 50
    assert 0.25 < found.start_share < 0.75


def test_a_gradient_that_its_start_folds_is_no_longer_a_line():
    rng = default_rng(7)
    values = expression(rng.normal(size=(150, 2)) * [1.5, 0.5], rng, 2)
    plain = traced(values)
    folded = traced(values, start=int(np.argsort(plain.path.pseudotime)[75]))
    assert (plain.verdict.shape, folded.verdict.shape) == ("line", "curve")


def test_a_start_is_measured_from_by_level_where_all_the_features_rise_together():
    rng = default_rng(0)
    time = np.sort(rng.uniform(size=150))
    values = 6 * time[:, None] + rng.normal(size=(150, 40))
    fit = pca(values, 10)
    assert spearman(remoteness(Cloud(fit.scores, 10, values), 0), time) > 0.95


def test_a_trough_in_the_counts_makes_a_fork_of_a_curve():
    values, time = series(300, 0.5)
    mishaps = default_rng(0).lognormal(size=300)
    depth = 100 * np.exp(5 * abs(time - 0.45)) * mishaps**0.2
    found = traced(values, depth=depth)
    assert (found.verdict.shape, found.is_evident) == ("tree", False)
    assert spearman(found.path.pseudotime, abs(time - 0.45)) > 0.95
    for hints in (
        {"depth": depth * mishaps**1.5},
        {"depth": depth**0.3},
        {"depth": np.exp(5 * time)},
        {"depth": depth, "time": time},
        {"depth": depth, "start": int(time.argmax())},
        {"depth": depth, "shape": "curve"},
    ):
        assert traced(values, **hints).verdict.shape == "curve", hints.keys()


@pytest.mark.parametrize("way", [1, -1])
def test_times_say_where_a_loop_begins(way):
    points, angle = ring(150)
    time = way * ((angle - 2) % (2 * np.pi))
    assert spearman(traced(points, has_signal=False, time=time).path.pseudotime, time) > 0.9


def test_a_loop_that_drifts_is_cut_at_its_true_ends():
    angle = np.sort(default_rng(0).uniform(0, 2 * np.pi, 40))
    points = np.column_stack([np.cos(angle), np.sin(angle), 0.15 * angle])
    assert recovery(traced(points, shape="cycle").path.pseudotime, angle) > 0.99


def test_a_ring_is_fitted_closed_and_begins_at_the_start():
    points, angle = ring(150)
    found = traced(points, has_signal=False, start=7, time=(angle - angle[7]) % (2 * np.pi))
    phase = 2 * np.pi * found.path.pseudotime / found.path.length
    assert (found.verdict.shape, found.path.closed) == ("cycle", True)
    assert found.verdict.stability > 0.97
    assert np.mean(np.exp(1j * (phase - angle + angle[7]))).real > 0.9
    assert np.median(np.diff(found.refits.intervals)) < 15
    assert found.path.project(pca(points).scores).pseudotime == pytest.approx(found.path.pseudotime)


def test_a_ring_may_be_uneven_and_a_tight_spiral_is_none():
    rng = default_rng(1)
    angle, noise = rng.vonmises(0, 1, 400), rng.normal(0, 0.06, (400, 2))
    assert traced(np.column_stack([np.cos(angle), np.sin(angle)]) + noise).path.closed
    angle = rng.uniform(0, 6 * np.pi, 400)
    spiral = (1 + angle[:, None] / 6) * np.column_stack([np.cos(angle), np.sin(angle)]) + noise
    assert recovery(traced(spiral).path.pseudotime, angle) > 0.99


def test_turns_are_counted_over_time():
    time = np.arange(40.0)
    angle = -2 * np.pi * time / 15.5
    points = np.column_stack([np.cos(angle), np.sin(angle)])
    found = traced(expression(points, default_rng(0), 0.3), time=time, time_guides=True)
    assert turns(found.path, time) == pytest.approx(39 / 15.5, abs=0.1)


def test_periodic_trends_end_where_they_begin():
    phase = default_rng(0).uniform(0, 10, 300)
    trends = feature_trends(np.sin(0.2 * np.pi * phase)[:, None], phase, period=10)
    assert trends.profiles[:, 0] == pytest.approx(np.sin(0.2 * np.pi * trends.grid), abs=0.02)
    assert trends.profiles[0] == pytest.approx(trends.profiles[-1])


def test_times_root_a_tree():
    rng = default_rng(3)
    points, arm, outwards = star(240, rng, (1, 1, 1))
    time = np.where(arm == 2, -outwards, outwards)
    for guides in (False, True):
        found = traced(expression(points, rng, 0.3), time=time, time_guides=guides)
        assert found.verdict.shape == "tree"
        assert found.verdict.stability > 0.9
        assert spearman(found.path.pseudotime, time) > 0.95


def test_the_shape_can_be_overridden():
    points, _, _ = star(240, default_rng(3), (1, 1, 1))
    one_curve = traced(points, shape="curve").verdict
    assert (one_curve.shape, one_curve.branched) == ("curve", True)
    assert traced(points, shape="cycle").path.closed
    assert not traced(series(60, 0.2)[0], shape="cycle").is_evident
    assert not traced(ring(100)[0], shape="curve").path.closed


def test_a_curve_that_parts_at_the_start_is_a_tree_of_two_branches():
    values, time = series(150, 0.5)
    found = traced(values, shape="tree", start=int(abs(time - 0.4).argmin()))
    assert spearman(found.path.pseudotime, abs(time - 0.4)) > 0.95
    assert len(set(found.path.branch[time < 0.3])) == len(set(found.path.branch[time > 0.5])) == 1
    assert len(found.path.branches) == 2
    assert found.verdict.stability > 0.9


@pytest.mark.parametrize("count", [2, 3, 5])
def test_unrelated_groups_are_no_trajectory_unless_they_have_times(count):
    group = np.arange(150) % count
    values = expression(2 * np.eye(count)[group], default_rng(count), 1)
    found = traced(values)
    assert (found.verdict.shape, found.groups) == ("groups", count)
    assert traced(values, time=group * 1.0, time_guides=True).verdict.shape != "groups"


def test_stages_in_a_chain_or_a_curve_with_a_gap_are_not_groups():
    rng = default_rng(4)
    stage = np.arange(120) % 4
    assert traced(expression(np.column_stack([2 * stage, stage % 2]), rng, 1)).groups is None
    values, time = series(200, 0.2)
    assert traced(values[abs(time - 0.5) > 0.17]).groups is None


def test_replicated_stages_in_three_bunches_are_not_groups():
    angle = np.repeat([0, 0.3, 0.6, 2, 2.3, 2.6, 4, 4.3, 4.6], 3)
    values = expression(np.column_stack([np.cos(angle), np.sin(angle)]), default_rng(0), 0.15)
    assert traced(values).groups is None


@pytest.mark.parametrize("shape", [(15, 40), (60, 300), (200, 3), (100, 12)])
def test_noise_is_nothing(shape):
    values = default_rng(5).normal(size=shape) * np.linspace(2, 1, shape[1])
    assert traced(values, has_signal=False).verdict.shape == "none"


def test_a_round_cloud_is_nothing_even_in_many_features_and_a_long_one_is_a_gradient():
    rng = default_rng(7)
    factors, loadings = rng.normal(size=(150, 2)), np.linalg.qr(rng.normal(size=(60, 2))).Q.T
    noise = rng.normal(0, 0.1, (150, 60))
    assert traced(factors @ loadings + noise).verdict.shape == "none"
    gradient = traced(factors * [3, 1] @ loadings + noise)
    assert (gradient.verdict.shape, gradient.is_evident) == ("line", False)


def test_each_refit_selects_its_own_features():
    values = default_rng(6).normal(size=(20, 5))
    values[:10, 0] *= 50
    values[10:, 1:3] *= 9
    cloud, scores = Table(values, 2, 2, most_features=2).seen_from(np.arange(10, 20))
    assert cloud.scores == pytest.approx(pca(values[10:, 1:3]).scores)
    assert scores[10:] == pytest.approx(cloud.scores)


@pytest.mark.parametrize("seed", range(32))
def test_ties_duplicates_and_tiny_tables_give_finite_answers(seed):
    rng = default_rng(seed)
    n, p = rng.choice([3, 4, 7, 15, 60]), rng.choice([2, 3, 25])
    distinct = rng.integers(3, size=(rng.integers(1, 8), p))
    values = np.vstack([5 * np.eye(2, p), distinct[rng.integers(len(distinct), size=n - 2)]])
    time = np.append([1, 2], rng.choice([1, 2, 3, np.nan], n - 2))
    hints = [{}, {"start": 2}, {"time": time, "time_guides": True}][seed % 3]
    found = traced(values, shape=["auto", "curve", "cycle", "tree"][seed % 4], **hints)
    assert np.isfinite([*found.path.pseudotime, *found.blind]).all()
    assert 0 <= found.verdict.stability <= 1
    assert ((found.refits.intervals >= 1) & (found.refits.intervals <= n)).all()
