"""Agreement with R's princurve, whose answers are frozen by oracles/princurve.R."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.polynomial.polynomial import polyfit, polyval

from eigenreport import principal_curve
from shapes import recovery, time_course

FROZEN = json.loads((Path(__file__).parent / "oracles" / "princurve.json").read_text())


def cubic(pseudotime, points, grid):
    return polyval(grid, polyfit(pseudotime, points, 3)).T


OPTIONS = {
    "tcell": {"df": 5},
    "arch_2d": {"df": 5},
    "arch_3d": {"df": 5},
    "arch_10d": {"df": 5},
    "crowded_middle": {"df": 5},
    "given_start": {"df": 5},
    "no_stretch": {"df": 5, "stretch": 0},
    "ten_df": {"df": 10},
    "lowess": {"smoother": "lowess"},
    "cubic": {"smoother": cubic},
}


@pytest.mark.parametrize("name", OPTIONS)
def test_open_curves(name):
    case = FROZEN[name]
    curve = principal_curve(case["points"], start=case.get("start", "pca"), **OPTIONS[name])
    assert curve.converged
    assert abs(np.corrcoef(curve.pseudotime, case["pseudotime"])[0, 1]) >= 0.999
    assert curve.sum_squares <= 1.02 * case["sum_squares"]
    assert curve.length == pytest.approx(max(case["pseudotime"]), rel=0.03)


@pytest.mark.parametrize("options", [{}, {"start": "pca", "smoother": "lowess"}])
def test_closed_curves_agree_up_to_origin_and_direction(options):
    case = FROZEN["closed"]
    curve = principal_curve(case["points"], closed=True, **options)
    order = np.argsort(case["pseudotime"])
    ours = np.unwrap(curve.pseudotime[order], period=curve.length)  # cut where theirs is cut
    assert abs(np.corrcoef(ours, np.sort(case["pseudotime"]))[0, 1]) >= 0.999
    assert curve.sum_squares <= 1.02 * case["sum_squares"]


def test_new_points_land_in_the_same_places():
    case = FROZEN["arch_2d"]
    projection = principal_curve(case["points"], 5, "pca").project(case["new_points"])
    np.testing.assert_allclose(projection.projected, case["new_projected"], atol=0.01)


def test_the_downloaded_time_course(studies):
    scores, condition = time_course(studies / "exp_data.csv")
    curve = principal_curve(scores[:, :2], df=5, start="pca")
    assert curve.sum_squares == pytest.approx(4.82494, rel=0.02)
    assert recovery(curve.pseudotime, condition) == pytest.approx(0.953, abs=0.005)
    assert recovery(principal_curve(scores[:, :2]).pseudotime, condition) >= 0.953 - 0.01
