"""The thresholds between the trajectory chapter's numbers and its words."""

import runpy
from types import SimpleNamespace

import pytest

from eigenreport.numerics.trajectory.route import Plan
from eigenreport.wording.sentences import Wording
from projects import ROOT

conclusions = SimpleNamespace(
    **runpy.run_path(ROOT / "analyses" / "trajectory_sections" / "conclusions.py")
)


@pytest.mark.parametrize(
    ("spearman", "strength", "words"),
    [
        (0.86, "clear", "agrees closely with"),
        (0.84, "suggestive", "agrees in part with"),
        (0.31, "suggestive", "agrees in part with"),
        (0.29, "absent", "has little to do with"),
        (-0.29, "absent", "has little to do with"),
        (-0.31, "suggestive", "runs against"),
    ],
)
def test_agreement_with_the_known_times(spearman, strength, words):
    finding = conclusions.order_finding("day", spearman, 0.5, is_guided=False, n_known=6)
    assert finding.strength == strength
    assert f"{words} day" in Wording()(finding)


@pytest.mark.parametrize(
    ("spearman", "pc1", "expected"),
    [
        (0.2, 0.05, "neither"),
        (0.9, 0.78, "much better"),
        (-0.9, 0.85, "better"),
        (0.9, 0.905, "equal"),
        (0.2, 0.4, "worse"),
    ],
)
def test_the_path_against_pc1(spearman, pc1, expected):
    assert conclusions.against_pc1(spearman, pc1) == expected


@pytest.mark.parametrize(
    ("stability", "is_evident", "strength", "words"),
    [
        (0.91, True, "clear", "samples lie along a curve. Their order holds"),
        (0.91, False, "suggestive", "weak evidence"),
        (0.89, True, "suggestive", "seem to lie along a curve. Their order is uncertain"),
        (0.49, True, "absent", "Do not rely on their order"),
    ],
)
def test_the_headline_follows_the_stability(stability, is_evident, strength, words):
    found = SimpleNamespace(
        verdict=SimpleNamespace(shape="curve", clumps=1, branched=False),
        refits=SimpleNamespace(stability=stability),
        path=SimpleNamespace(pseudotime=range(40)),
        plan=Plan("stiff"),
        is_evident=is_evident,
        start_share=None,
    )
    (headline,) = conclusions.shape_findings(found, is_directed=True, was_asked=False)
    assert headline.strength == strength
    assert words in Wording()(headline)


def test_a_few_known_times_are_no_test():
    finding = conclusions.order_finding("day", 1.0, 1.0, is_guided=False, n_known=5)
    assert (finding.strength, "too few" in Wording()(finding)) == ("suggestive", True)


def test_depth_and_batches_are_named_only_if_the_order_follows_them():
    assert conclusions.nuisance_findings(0.69, {"plate": 0.49}) == []
    depth, batch = conclusions.nuisance_findings(-0.71, {"plate": 0.51, "lane": 0.1})
    assert "follows the depth" in Wording()(depth)
    assert "follows plate, which explains 51%" in Wording()(batch)
