import numpy as np
import pandas as pd
import pytest
from numpy.random import default_rng
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from eigenreport import principal_curve
from eigenreport.numerics.curve import Lowess
from shapes import SHAPES, recovery, sample, time_course, troubled

CLASSICAL = {"df": 5, "start": "pca"}
ARCH, _ = sample("parabola", 200, default_rng(0))
both_ways = pytest.mark.parametrize("options", [{}, CLASSICAL], ids=["auto", "classical"])


@pytest.mark.parametrize("trouble", ["none", "all"])
@pytest.mark.parametrize("name", [name for name in SHAPES if name != "line"])
def test_defaults_recover_the_order(name, trouble):
    points, position = troubled(name, 600, trouble, default_rng(1))
    curve = principal_curve(points)
    assert curve.converged
    assert recovery(curve.pseudotime, position) >= 0.99


def test_defaults_recover_the_order_from_a_sample_of_many_points():
    points, position = troubled("spiral", 30_000, "all", default_rng(2))
    assert recovery(principal_curve(points).pseudotime, position) >= 0.99


@pytest.mark.parametrize(
    ("path", "least"), [("data/tcell.csv", 0.881), ("tests/data/tcell34.csv", 0.97)]
)
def test_defaults_order_the_t_cells(root, path, least):
    scores, hours = time_course(root / path)
    assert recovery(principal_curve(scores[:, :2]).pseudotime, hours) >= least


@pytest.mark.parametrize("noise", [[0.2], [0.3, 0.02, 0.02, 0.02]], ids=["strip", "ribbon"])
@pytest.mark.parametrize("n", [30, 300, 3000])
def test_a_noisy_line_stays_straight(n, noise):
    rng = default_rng(n)
    points = np.column_stack([rng.uniform(0, 4, n), rng.normal(0, noise, (n, len(noise)))])
    curve = principal_curve(points)
    assert curve.length <= 1.001 * np.linalg.norm(curve.vertices[-1] - curve.vertices[0])


def test_two_degrees_of_freedom_give_the_first_principal_axis():
    centred = ARCH - ARCH.mean(axis=0)
    axis = np.linalg.svd(centred).Vh[0]
    expected = ARCH.mean(axis=0) + np.outer(centred @ axis, axis)
    assert_allclose(principal_curve(ARCH, df=2, start="pca").projected, expected, atol=1e-4)


@both_ways
@pytest.mark.parametrize(("name", "n"), [("parabola", 60), ("helix", 400), ("sine", 2500)])
def test_rotating_scaling_moving_and_shuffling_change_nothing(name, n, options):
    rng = default_rng(3)
    points, _ = sample(name, n, rng)
    rotation = np.linalg.qr(rng.normal(size=(points.shape[1],) * 2)).Q
    shuffle = rng.permutation(n)
    moved = principal_curve(1e4 * points[shuffle] @ rotation + 1e8, **options)
    expected = 1e4 * principal_curve(points, **options).pseudotime[shuffle]
    assert min(abs(fit.pseudotime - expected).max() for fit in (moved, moved.reversed())) < 0.1


def test_outliers_do_not_pull_a_robust_fit():
    spoilt = np.vstack([ARCH, [[0, 30], [1, 25]]])
    clean = principal_curve(ARCH, **CLASSICAL)
    robust = principal_curve(spoilt, df=5)
    assert robust.project(ARCH).sum_squares < 1.05 * clean.sum_squares
    assert (
        principal_curve(spoilt, df=5, start=clean).project(ARCH).sum_squares
        > 1.5 * clean.sum_squares
    )


def test_a_closed_curve_follows_a_loop_that_is_not_convex():
    rng = default_rng(4)
    angle = rng.uniform(0, 2 * np.pi, 600)
    petals = (1 + 0.6 * np.cos(4 * angle))[:, None] * np.column_stack(
        [np.cos(angle), np.sin(angle)]
    )
    curve = principal_curve(petals + rng.normal(0, 0.03, petals.shape), closed=True)
    assert_array_equal(curve.vertices[0], curve.vertices[-1])
    assert curve.project(petals).squared_distances.max() < 0.1**2


@pytest.mark.parametrize("smoother", ["lowess", Lowess(0.1)])
def test_the_start_is_searched_for_with_any_smoother(smoother):
    points, position = sample("hairpin", 200, default_rng(5))
    curve = principal_curve(points, smoother=smoother)
    assert np.isnan(curve.df)
    assert recovery(curve.pseudotime, position) > 0.98


def test_df_is_chosen_for_a_given_start():
    points, position = sample("spiral", 400, default_rng(6))
    guide = np.column_stack(SHAPES["spiral"][0](np.linspace(0, 1, 20)))
    assert np.corrcoef(principal_curve(points, start=guide).pseudotime, position)[0, 1] > 0.97


@both_ways
@pytest.mark.parametrize("closed", [False, True])
def test_the_parts_of_a_fit_agree(options, closed):
    fit = principal_curve(ARCH, closed=closed, **options)
    for curve in (fit, fit.reversed()):
        again = curve.project(ARCH)
        assert_allclose(again.projected, curve.projected, atol=1e-7)
        assert curve.sum_squares == pytest.approx(((ARCH - curve.projected) ** 2).sum())
        assert curve.history[-1].sum_squares == pytest.approx(curve.sum_squares)
        assert_array_equal(curve.history[-1].vertices, curve.vertices)
        if not closed:
            assert_allclose(again.pseudotime, curve.pseudotime, atol=1e-7)
            assert_allclose(np.sort(curve.pseudotime)[[0, -1]], [0, curve.length], atol=1e-9)


def test_history_begins_with_the_first_principal_axis():
    start = principal_curve(ARCH, **CLASSICAL).history[0]
    assert len(start.vertices) == 2
    assert start.sum_squares == pytest.approx(np.linalg.svd(ARCH - ARCH.mean(axis=0)).S[1] ** 2)


def test_new_points_keep_the_origin_and_may_pass_the_ends():
    curve = principal_curve([[x, 0] for x in range(11)], start=[[0, 0], [10, 0]])
    new = [[4.5, 3], [-2, 0], [13, 0]]
    assert_allclose(curve.project(new).pseudotime, [4.5, 0, 10], atol=1e-6)
    assert_allclose(curve.project(new, extend=0.25).pseudotime, [4.5, -2, 12.5], atol=1e-6)
    with pytest.raises(ValueError, match="must have 2 columns, not 3"):
        curve.project([[1, 2, 3]])


def test_running_out_of_iterations_is_reported():
    curve = principal_curve(ARCH, **CLASSICAL, max_iterations=1)
    assert not curve.converged
    assert len(curve.history) == 2


def test_a_data_frame_gives_the_same_fit_and_is_left_alone():
    frame = pd.DataFrame(ARCH.copy())
    assert principal_curve(frame).pseudotime == pytest.approx(
        principal_curve(ARCH).pseudotime, abs=1e-12
    )
    assert_array_equal(frame, ARCH)


def test_one_point_apart_from_a_crowd_of_duplicates():
    points = np.vstack([np.zeros((69, 40)), np.ones(40)])
    assert principal_curve(points).length == pytest.approx(np.sqrt(40))
    assert np.isfinite(principal_curve(points, closed=True).projected).all()


@both_ways
def test_collinear_points_are_their_own_curve(options):
    along = default_rng(7).uniform(size=50)
    curve = principal_curve(np.outer(along, [1, 2, 2]), **options)
    assert curve.converged
    assert curve.sum_squares < 1e-10
    assert curve.length == pytest.approx(3 * np.ptp(along))


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        (ARCH[:2], {}, "at least 3 points"),
        (ARCH[:, :1], {}, "2 columns"),
        (ARCH[:, 0], {}, "shape"),
        (np.full((5, 2), 0.1), {}, "all the points are the same"),
        (ARCH * 1e200, {}, "rescale"),
        (np.vstack([ARCH, [0, np.nan]]), {}, "missing or infinite"),
        ([["a", "b"]] * 3, {}, "real numbers"),
        (sparse.csr_array(ARCH), {}, "sparse"),
        (ARCH, {"df": 1}, "df must be a number, at least 2"),
        (ARCH, {"df": "many"}, "df must be a number"),
        (ARCH, {"df": 5, "smoother": "lowess"}, "df applies only"),
        (ARCH, {"start": "middle"}, "start must be 'auto'"),
        (ARCH, {"start": [[0, 0, 0], [1, 1, 1]]}, "rows of 2 finite numbers"),
        (ARCH, {"start": [[8, 0], [9, 0]]}, "same place"),
        (ARCH, {"smoother": "loess"}, "smoother must be"),
        (ARCH, {"smoother": lambda pseudotime, points, grid: points}, "each value of the grid"),
        (ARCH, {"stretch": -1}, "stretch must be"),
        (ARCH, {"max_iterations": 0}, "max_iterations must be"),
    ],
)
def test_bad_input_is_refused_in_plain_words(X, options, message):
    with pytest.raises(ValueError, match=message):
        principal_curve(X, **options)


def test_new_points_are_matched_by_column_name():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 3)), columns=list("abc"))
    curve = principal_curve(table, df=4, start="pca")
    assert curve.project(table[list("cba")]).pseudotime == pytest.approx(curve.pseudotime, abs=1e-6)
