"""Means by group are true where they are safe, and where they are not they tell nothing new."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from common_sections.group_means import by_marking, by_pseudotime, group_means
from pytest import approx
from scipy import sparse

from eigenreport import pca
from eigenreport.numerics.disclosure import hidden_shares
from eigenreport.plots import Marking


def published(values, *labels, shown=4, scale=False, is_open=False):
    fit = pca(values, shown, scale=scale)
    features = pd.RangeIndex(values.shape[1])
    data = SimpleNamespace(values=values, features=features, scaled=scale)
    parts = SimpleNamespace(fit=fit, scores=fit.scores, shown=shown, data=data, word="gene")
    groupings = [by_marking(Marking.by(pd.Series(list(one), name="g"))) for one in labels]
    result = group_means(parts, groupings, is_open)
    charts = result.widgets["group-means"]["charts"]
    return result.tables["group_means"], [chart["exact"] for chart in charts], fit


def table_of(n, seed=0):
    return np.random.default_rng(seed).normal(10, 1, (n, 60))


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("scale", [False, True])
def test_large_groups_have_their_true_means_less_the_overall_one(form, scale):
    values, labels = table_of(40), [*"aabc" * 10]
    table, exact, _ = published(form(values), labels, scale=scale)
    frame = pd.DataFrame(values)
    expected = (frame.groupby(labels).mean() - frame.mean()) / (frame.std() if scale else 1)
    assert exact == [True]
    assert table.to_numpy() == approx(expected.T.to_numpy(), abs=1e-4)


def test_a_group_of_one_or_two_has_no_part_in_any_mean():
    values, labels = table_of(43), "ab" * 20 + "cdd"
    table, exact, _ = published(values, labels)
    assert (exact, list(table)) == ([True], ["g: a", "g: b"])
    assert table["g: a"].to_numpy() == approx(values[:40:2].mean(0) - values[:40].mean(0), abs=1e-4)


def test_with_six_samples_true_means_would_complete_the_table():
    values = table_of(6)
    centred = values - values.mean(axis=0)

    def error_of_solving(is_open):
        table, exact, fit = published(values, "aaabbb", is_open=is_open)
        assert exact == [is_open]
        weights = np.vstack([np.ones(6), fit.scores.T, [1 / 3] * 3 + [0] * 3])
        sums = np.vstack([np.zeros(60), fit.scores.T @ fit.scores @ fit.components, table.T[:1]])
        return np.abs(np.linalg.solve(weights, sums) - centred).max()

    assert error_of_solving(is_open=True) < 0.01
    assert error_of_solving(is_open=False) > 0.5


def test_two_columns_that_differ_in_one_sample_are_not_both_exact():
    table, exact, _ = published(table_of(40), "a" * 20 + "b" * 20, "x" * 21 + "y" * 19)
    assert exact == [True, False]
    assert list(table)[2:] == ["g: x (estimate)", "g: y (estimate)"]


@pytest.mark.parametrize("seed", range(5))
def test_a_hidden_share_is_what_least_squares_leaves(seed, monkeypatch):
    monkeypatch.setattr("eigenreport.numerics.disclosure.ROWS_AT_ONCE", 4)
    weights = np.random.default_rng(seed).normal(size=(9, 4)) * [1e-8, 1, 1, 1e8]
    weights = np.column_stack([weights, weights[:, 1] - weights[:, 2]])
    plain = weights / np.linalg.norm(weights, axis=0)
    left = np.eye(9) - plain @ np.linalg.lstsq(plain, np.eye(9), rcond=1e-10)[0]
    assert hidden_shares(weights) == approx(np.sum(left**2, axis=0))


def test_stretches_keep_to_their_branch_and_hold_every_sample_once():
    times, branch = np.random.default_rng(0).random(100), np.repeat([*"ABC"], [60, 37, 3])
    groups = by_pseudotime(times, branch).groups
    assert sorted(np.concatenate([group.rows for group in groups])) == list(range(100))
    assert [group.branch for group in groups] == [*"AAAAAABBBBC"]
    assert all(set(branch[group.rows]) == {group.branch} for group in groups)
    assert np.all(np.diff([group.at for group in groups[:6]]) > 0)
