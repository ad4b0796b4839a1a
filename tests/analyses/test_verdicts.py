"""The rules that turn the numbers of `line` and `faces` into conclusions."""

import numpy as np
import pytest
from faces_sections import verdicts as faces
from line_sections import verdicts as line
from scipy import stats


@pytest.mark.parametrize("n", [10, 30, 100, 5000])
def test_a_relation_is_called_where_pearsons_test_finds_one_at_five_percent(n):
    t = stats.t.isf(0.025, n - 2)
    critical = t / np.sqrt(n - 2 + t**2)
    assert line.is_related(-1.03 * critical, n)
    assert not line.is_related(0.9 * critical, n)


@pytest.mark.parametrize(
    ("spreads", "r", "reading"),
    [
        ((1, 1), 0.92, "nearly all"),
        ((1, 1), -0.88, "most"),
        ((1, 1), 0.62, "most"),
        ((1, 1), 0.58, "part"),
        ((1, 5), 0.3, "unlike spreads"),
    ],
)
def test_what_the_kept_share_means(spreads, r, reading):
    variances = np.linalg.eigvalsh(np.outer(spreads, spreads) * [[1, r], [r, 1]])
    assert line.read_share(variances[-1] / variances.sum(), r) == reading


def test_lines_near_the_vertical_are_close():
    assert line.angle_between(89, -89) == 2
    assert line.angle_between(10, 40) == 30


def test_recognition_must_beat_chance_by_more_than_luck():
    luck = stats.binom(100, 0.25).ppf([0.9, 0.995]) / 100
    assert [faces.beats_chance(accuracy, 0.25, 100) for accuracy in luck] == [False, True]
    verdicts = [faces.compare(accuracy, 0.9) for accuracy in (0.86, 0.88, 0.92, 0.94)]
    assert verdicts == ["worse", "alike", "alike", "better"]
