import numpy as np
import pytest
from numpy.random import default_rng
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.stats import rankdata
from sklearn.datasets import load_iris

from eigenreport import pca, principal_curve
from eigenreport.numerics.trajectory import feature_trends, gaps, judge, orient, rank_intervals
from shapes import clusters, fork, sample, time_course, troubled

CLASSICAL = {"df": 5, "start": "pca"}
both_ways = pytest.mark.parametrize("options", [{}, CLASSICAL], ids=["auto", "classical"])


def summary(points, **options):
    verdict = judge(points, principal_curve(points, **options))
    return verdict.shape, verdict.clumps, verdict.branched


@both_ways
@pytest.mark.parametrize("n", [10, 26, 100, 5000])
@pytest.mark.parametrize("spread", [[1, 1], [3, 1], [1] * 10, [2, 2, 1, 0.3, 0.1]])
def test_a_gaussian_blob_is_no_curve(spread, n, options):
    shape, *notes = summary(default_rng(n).normal(0, spread, (n, len(spread))), **options)
    assert shape == "none" or (shape == "line" and n < 30)
    assert notes == [1, False]


@both_ways
def test_lines_and_curves(options):
    rng = default_rng(0)
    assert summary(sample("line", 200, rng)[0], **options) == ("line", 1, False)
    assert summary(rng.normal(0, [20, 1], (200, 2)), **options) == ("line", 1, False)
    assert summary(rng.uniform(0, [3, 1], (200, 2)), **options) == ("line", 1, False)
    assert summary(sample("parabola", 40, rng)[0], **options) == ("curve", 1, False)


@pytest.mark.parametrize("name", ["spiral", "hairpin", "helix"])
def test_a_coiled_curve_has_no_branch(name):
    points, _ = troubled(name, 1000, "all", default_rng(1))
    assert summary(points) == ("curve", 1, False)


@both_ways
@pytest.mark.parametrize("components", [2, 4])
def test_the_t_cells_are_a_curve_in_clumps(root, components, options):
    scores, _ = time_course(root / "data" / "tcell.csv")
    shape, clumps, branched = summary(scores[:, :components], **options)
    assert (shape, branched) == ("curve", False)
    assert 2 <= clumps <= 10


@both_ways
@pytest.mark.parametrize("components", [2, 4])
def test_the_downloaded_time_course_is_a_curve(studies, components, options):
    scores, _ = time_course(studies / "exp_data.csv")
    assert summary(scores[:, :components], **options) == ("curve", 1, False)


@both_ways
@pytest.mark.parametrize(("count", "shape"), [(2, "none"), (3, "none"), (5, "curve")])
def test_separate_clusters_are_counted(count, shape, options):
    assert summary(clusters(200, count, default_rng(2)), **options) == (shape, count, False)


def test_irises_are_two_clumps_and_no_curve():
    assert summary(pca(load_iris().data, 2).scores) == ("line", 2, False)


@both_ways
@pytest.mark.parametrize("degrees", [70, 120])
def test_a_fork_is_noticed(degrees, options):
    assert summary(fork(300, default_rng(3), degrees), **options)[1:] == (1, True)


def test_the_evidence_is_what_it_says():
    points, _ = sample("parabola", 200, default_rng(4))
    curve, variances = principal_curve(points), np.linalg.eigvalsh(np.cov(points.T, bias=True))
    verdict = judge(points, curve)
    assert verdict.explained_by_line == pytest.approx(variances[1] / variances.sum())
    assert verdict.explained_by_curve == pytest.approx(
        1 - curve.sum_squares / 200 / variances.sum()
    )
    assert verdict.elongation == pytest.approx(np.sqrt(variances[1] / variances[0]))
    with pytest.raises(ValueError, match="fitted to 200 points"):
        judge(points[:50], curve)


def test_chance_makes_no_gaps_and_a_valley_need_not_be_empty():
    rng = default_rng(5)
    assert all(len(gaps.clumps(rng.uniform(size=100), 0.002)) == 1 for _ in range(50))
    two = gaps.clumps(rng.normal(np.repeat([0, 6], 500)), resolution=1)
    assert [len(rows) for rows in two] == pytest.approx([500, 500], abs=10)


@pytest.mark.parametrize("seed", range(40))
def test_ties_duplicates_and_tiny_tables_give_finite_answers(seed):
    rng = default_rng(seed)
    n, d = rng.choice([3, 4, 7, 15, 60]), rng.choice([2, 3, 20])
    distinct = rng.integers(3, size=(rng.integers(1, 8), d))
    points = np.vstack([np.full(d, 4), distinct[rng.integers(len(distinct), size=n - 1)]])
    options = [{}, CLASSICAL, {"closed": True}, {"smoother": "lowess", "start": "pca"}][seed % 4]

    curve = principal_curve(points, **options)

    verdict, intervals = judge(points, curve), rank_intervals(points, curve)
    assert np.isfinite([*curve.pseudotime, *curve.projected.flat, verdict.gain_over_blob]).all()
    assert ((intervals >= 1) & (intervals <= n)).all()


@pytest.mark.parametrize(("name", "n"), [("parabola", 200), ("helix", 500), ("line", 8000)])
def test_rank_intervals_hold_the_true_rank_nine_times_in_ten(name, n):
    points, position = sample(name, n, default_rng(6))
    curve = orient(principal_curve(points), time=position)
    lowest, highest = rank_intervals(points, curve).T
    assert 0.85 <= np.mean((lowest <= rankdata(position)) & (rankdata(position) <= highest)) <= 0.97
    assert ((lowest <= rankdata(curve.pseudotime)) & (rankdata(curve.pseudotime) <= highest)).all()


def test_rank_intervals_are_seeded_and_turn_with_the_curve():
    points, _ = sample("parabola", 100, default_rng(7))
    curve = principal_curve(points, **CLASSICAL)
    intervals = rank_intervals(points, curve)
    assert_array_equal(intervals, rank_intervals(points, curve))
    assert abs(101 - rank_intervals(points, curve.reversed())[:, ::-1] - intervals).mean() < 2


@pytest.mark.parametrize("sign", [1, -1])
def test_orient_sets_the_direction_and_nothing_else(sign):
    points, position = sample("parabola", 100, default_rng(8))
    curve, time = principal_curve(points, **CLASSICAL), sign * position
    patchy = np.where(np.arange(100) % 3, np.nan, time)
    for turned in (orient(curve, time=patchy), orient(curve, start=time.argmin(), time=-time)):
        assert np.corrcoef(turned.pseudotime, time)[0, 1] > 0.95
        assert_array_equal(turned.projected, curve.projected)
    assert orient(curve) is orient(curve, time=np.full(100, np.nan)) is curve
    with pytest.raises(ValueError, match="each of the 100 samples"):
        orient(curve, time=[1, 2])
    with pytest.raises(ValueError, match="from 0 to 99"):
        orient(curve, start=100)


def test_trends_recover_planted_effects():
    rng = default_rng(9)
    time, noise = rng.uniform(size=4000), rng.normal(size=4000)
    rise, hump = np.sqrt(12) * time, 4 * time * (1 - time)
    trends = feature_trends(np.column_stack([rise + noise, hump, noise, np.full(4000, 0.1)]), time)
    share = np.corrcoef(rise, rise + noise)[0, 1] ** 2
    assert_allclose(trends.effect, [share, 1, 0, 0], atol=0.005)
    assert_allclose(trends.amplitude, [np.sqrt(12), 1, 0, 0], atol=0.2)
    assert_allclose(trends.profiles[:, 1], 4 * trends.grid * (1 - trends.grid), atol=0.1)


def test_a_straight_trend_has_the_textbook_adjusted_r_squared():
    rng = default_rng(10)
    time = rng.uniform(size=20)
    values = time[:, None] + rng.normal(0, 0.2, (20, 5))
    r_squared = np.corrcoef(time, values.T)[0, 1:] ** 2
    effect = feature_trends(values + 1e8, time, df=2).effect
    assert_allclose(effect, 1 - (1 - r_squared) * 19 / 18, atol=1e-4)


def test_sparse_and_dense_tables_give_the_same_trends():
    rng = default_rng(11)
    time = rng.uniform(size=300)
    counts = rng.poisson(np.outer(time, np.arange(20) / 10))
    dense, thin = feature_trends(counts, time), feature_trends(sparse.csr_array(counts), time)
    assert_allclose(thin.effect, dense.effect, atol=1e-10)
    assert_allclose(thin.profiles, dense.profiles, atol=1e-10)


@pytest.mark.parametrize(
    ("values", "time", "message"),
    [
        (np.eye(4), [1, 2, 3], "each of the 4 rows"),
        (np.eye(4), [1, 1, 1, 1], "not all at the same"),
        (np.full((4, 2), np.nan), [1, 2, 3, 4], "missing"),
    ],
)
def test_trends_refuse_bad_input(values, time, message):
    with pytest.raises(ValueError, match=message):
        feature_trends(values, time)
