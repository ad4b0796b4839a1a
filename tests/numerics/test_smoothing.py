import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.interpolate import make_smoothing_spline

from eigenreport.numerics.curve.smoothing import Lowess, Spline

GRID = np.linspace(0, 1, 200)
TIMES = np.concatenate([[0], np.sort(np.random.default_rng(0).beta(1.5, 2, 58)), [1]])
WAVE = np.sin(6 * TIMES) + np.random.default_rng(1).normal(0, 0.2, 60)


def smoother_matrix(smoother):
    on_grid = smoother(TIMES, np.eye(len(TIMES)), GRID)
    return np.column_stack([np.interp(TIMES, GRID, column) for column in on_grid.T])


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("df", [3, 5, 12.5])
def test_df_is_the_trace_of_the_smoother_matrix(df, closed):
    assert smoother_matrix(Spline(df, closed)).trace() == pytest.approx(df, abs=0.02)


@pytest.mark.parametrize("penalty", [1e-2, 1e-3, 1e-4])
def test_spline_agrees_with_scipys_cubic_smoothing_spline(penalty):
    columns = [make_smoothing_spline(TIMES, unit, lam=penalty)(TIMES) for unit in np.eye(60)]
    exact = np.column_stack(columns)
    assert_allclose(smoother_matrix(Spline(exact.trace())) @ WAVE, exact @ WAVE, atol=0.01)


@pytest.mark.parametrize("smoother", [Spline(2), Spline(9), Lowess(), Lowess(0.2)])
def test_a_straight_line_is_left_alone(smoother):
    assert_allclose(smoother(TIMES, 3 * TIMES[:, None] - 1, GRID)[:, 0], 3 * GRID - 1, atol=1e-4)


@pytest.mark.parametrize("smoother", [Spline(7, closed=True), Lowess(0.3, closed=True)])
def test_a_closed_smoother_ends_where_it_begins(smoother):
    fitted = smoother(TIMES, WAVE[:, None], GRID)
    assert fitted[0] == pytest.approx(fitted[-1])


def test_lowess_is_a_weighted_straight_line_at_each_point():
    distances = np.abs(TIMES - GRID[70])
    weights = np.clip(1 - (distances / np.sort(distances)[29]) ** 3, 0, None) ** 3
    expected = np.polyval(np.polyfit(TIMES, WAVE, 1, w=np.sqrt(weights)), GRID[70])
    assert Lowess(0.5)(TIMES, WAVE[:, None], GRID)[70, 0] == pytest.approx(expected, abs=1e-6)
