"""A table too long to fit whole, with the limit lowered so that a short one counts."""

from pathlib import Path

import numpy as np
import pytest
from numpy.random import default_rng
from sklearn.metrics import adjusted_rand_score
from trajectory_sections.branches import branches
from trajectory_sections.features import changing_features
from trajectory_sections.known_order import known_order
from trajectory_sections.pictures import pictures
from trajectory_sections.study import study_of
from trajectory_sections.trust import trust

from eigenreport import Context
from eigenreport.numerics.trajectory import sampling
from eigenreport.numerics.trajectory.hints import Hints
from eigenreport.options.trajectory import Options
from shapes import expression, star
from tables import table


@pytest.fixture(autouse=True)
def _lower_limit(monkeypatch, project):
    monkeypatch.setattr(sampling, "MOST_FITTED", 300)
    monkeypatch.setattr(sampling, "MOST_EXAMPLES", 50)


def analysed(file, **options):
    study = study_of(Context(Path()), Options(data=Path(file), **options))
    result = pictures(study) | known_order(study) | trust(study)
    return result | branches(study) | changing_features(study)


def test_the_start_and_scarce_times_are_drawn():
    time = np.full(10_000, np.nan)
    time[::500] = np.arange(20)
    hints = Hints(time=time, start=7777)
    rows = sampling.drawn_rows(len(time), hints)
    assert len(set(rows)) == 300
    assert hints.of(rows).n_known == 20
    assert rows[hints.of(rows).start] == 7777


@pytest.mark.parametrize("options", [{}, {"time": "day"}])
def test_places_and_intervals_are_those_of_the_whole_table(options, monkeypatch):
    time = np.linspace(0, 3, 1500)
    values = expression(np.column_stack([np.cos(time), np.sin(time)]), default_rng(0), 0.5, 30)
    file = table(values, day=(4 * time).astype(int))
    part = analysed(file, variable=25, **options).values
    monkeypatch.setattr(sampling, "MOST_FITTED", 1500)
    whole = analysed(file, variable=25, **options).values
    assert (part["n_fitted"], whole["n_fitted"]) == (300, 1500)
    assert part["pseudotime"].corr(whole["pseudotime"]) > 0.99
    assert part["timing"]["spearman"] == pytest.approx(whole["timing"]["spearman"], abs=0.01)
    assert part["rank_interval"] == pytest.approx(whole["rank_interval"], rel=0.3)


def test_the_turns_of_a_loop_are_counted_over_every_sample():
    angle = np.linspace(0, 4 * np.pi, 900)
    values = expression(np.column_stack([np.cos(angle), np.sin(angle)]), default_rng(0), 0.2, 25)
    timing = analysed(table(values, hours=np.arange(900))).values["timing"]
    assert timing["turns"] == pytest.approx(2, abs=0.05)


def test_every_sample_gets_a_branch():
    rng = default_rng(0)
    points, arm, outwards = star(1200, rng, (1, 1, 1))
    branch = analysed(table(expression(points, rng, 0.3, genes=30))).values["branch"]
    assert adjusted_rand_score(arm[outwards > 0.3], branch[outwards > 0.3]) > 0.95
