import json

import numpy as np
import pytest

from eigenreport.model.errors import ReportError
from eigenreport.preparation.relations import Layout

ROWS = np.arange(48)
IDS = [f"s{row}" for row in ROWS]
ARM = np.where(ROWS < 24, "control", "treated")


def noise(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape)


def test_ids_constants_and_free_text_are_left_out(design):
    columns = {
        "arm": ARM,
        "note": IDS,
        "lab": "A",
        "SampleID": ROWS,
        "age": ROWS,
        "batch": ROWS % 3,
    }
    found = design(IDS, columns)
    assert list(found.factors) == ["arm", "age", "batch"]
    assert found.factors["batch"].unique().tolist() == ["0", "1", "2"]
    assert [note.facts for note in found.notes] == [{"names": ["note", "lab", "SampleID"]}]


@pytest.mark.parametrize(
    ("ids", "columns", "n_subjects"),
    [
        ([f"{300 + i // 4}_{i % 4}" for i in ROWS], {"arm": ARM}, 12),
        ([f"{300 + i // 4}_{i % 4}" for i in ROWS], {"arm": ARM, "weight": ROWS // 4 + 0.5}, 12),
        ([f"m{i // 2}-{i % 2}" for i in ROWS], {}, 24),
        ([f"{'ACGT'[i // 2 % 4] * (8 + i // 8)}-{i % 2}" for i in ROWS], {}, None),
        (IDS, {"Patient ID": ROWS // 3}, 16),
        ([f"sample_{i}" for i in ROWS], {"arm": ARM}, None),
        ([f"{arm}_{i}" for i, arm in enumerate(ARM)], {}, None),
        ([f"{arm}_{i}" for i, arm in enumerate(ARM)], {"arm": ARM}, None),
        ([f"t{i // 4:02}_r{i % 4:02}" for i in ROWS], {"hours": ROWS // 4}, None),
        ([f"t{i // 4}_{i % 4}" for i in ROWS], {"hours": ROWS // 4}, None),
        ([f"{'ABCDEFGH'[i // 6]}{i % 6}" for i in ROWS], {}, None),
        (
            [f"c{i // 4}_{i % 4}" for i in ROWS],
            {"arm": ARM, "diet": (ROWS // 4 % 6).astype(str)},
            None,
        ),
    ],
)
def test_subjects_are_told_from_conditions(design, ids, columns, n_subjects):
    subjects = design(ids, columns).subjects
    assert (None if subjects is None else subjects.nunique()) == n_subjects


def test_the_subject_option(design):
    ids = [f"{i // 12}_{i % 12}" for i in ROWS]
    columns = {"cage": [None, None, *(ROWS[2:] // 8).astype(str)], "donor": ROWS // 2}
    assert design(ids, columns, subject="none").subjects is None
    assert design(ids, columns, subject="id").subjects.nunique() == 4
    by_cage = design(ids, columns, subject="cage")
    assert by_cage.subjects.nunique() == 6 + 2
    assert "cage" not in by_cage.factors
    with pytest.raises(ReportError, match="Did you mean 'cage'"):
        design(ids, columns, subject="cages")


def test_a_few_donors_are_also_a_factor(design):
    found = design(IDS, {"donor": (ROWS % 3).astype(str)})
    evidence = found.evidence(noise(48, 2) + np.outer(ROWS % 3, [5, 0]))
    assert evidence.follows.loc["donor"].tolist() == [True, False]
    assert evidence.subject_strength["PC1"] > 0.9


def test_each_component_follows_its_factor(design):
    dose = np.where(ROWS == 5, np.nan, ROWS % 6)
    found = design(IDS, {"sex": np.where(ROWS // 6 % 2, "f", "m"), "dose": dose, "arm": ARM})
    scores = noise(48, 3) + np.column_stack([8 * (ARM == "treated"), -(ROWS % 6), 0 * ROWS])
    evidence = found.evidence(scores)
    assert evidence.follows.stack().loc[lambda cell: cell].index.tolist() == [
        ("dose", "PC2"),
        ("arm", "PC1"),
    ]
    assert list(evidence.correlation.index) == ["dose"]
    assert evidence.correlation.loc["dose", "PC2"] < -0.8
    assert found.evidence(scores).strength.loc["arm", "PC1"] > 0.9
    assert found.most_telling(scores) == "arm"
    assert design(IDS, found.factors.to_dict("list"), group="sex").most_telling(scores) == "sex"


def test_noise_follows_nothing_once_subjects_are_counted(design):
    columns = {"arm": ARM, "mouse": ROWS // 6}
    tables = [noise(8, 4, seed=seed)[ROWS // 6] + 0.2 * noise(48, 4) for seed in range(50)]

    def alarms(found):
        return sum(found.evidence(scores).follows.loc["arm"].any() for scores in tables)

    assert alarms(design(IDS, columns)) <= 2
    assert alarms(design(IDS, columns, subject="none")) > 20


def test_the_allowance_for_following_is_shared_out_among_the_factors(design):
    lone = {"arm": ARM}
    crowd = lone | {f"x{k}": noise(48, seed=k + 1) for k in range(9)}
    effects = np.linspace(0.2, 1.4, 30)
    for columns, level in ((lone, 0.01), (crowd, 0.001)):
        found = design(IDS, columns)
        tests = [found.evidence(noise(48, 1) + e * (ARM == "treated")[:, None]) for e in effects]
        assert all(t.follows.PC1["arm"] == (t.p_value.PC1["arm"] < level) for t in tests)
        assert {t.follows.PC1["arm"] for t in tests} == {True, False}


def test_confounded_and_nested_pairs(design):
    batch = np.where(np.roll(ROWS < 24, 2), "early", "late")
    columns = {
        "arm": ARM,
        "day": batch,
        "sex": (ROWS % 2).astype(str),
        "cage": (ROWS // 8).astype(str),
    }
    pairs = json.loads(json.dumps(Layout.of(design(IDS, columns)).confounded(columns, columns)))
    assert [(pair["first"], pair["second"], pair["nested"]) for pair in pairs] == [
        ("cage", "arm", True),
        ("cage", "day", False),
        ("arm", "day", False),
    ]


def test_odd_designs(design):
    assert design(IDS, {}).most_telling(noise(48, 2)) is None
    assert design(IDS, {}).evidence(noise(48, 2)).strength.shape == (0, 2)
    three = design(list("xyz"), {"arm": list("aab")})
    assert not three.evidence(noise(3, 2)).follows.any(axis=None)

    rows = np.arange(600)
    many = design(rows.astype(str), {"clone": (rows // 3).astype(str), "arm": rows < 300})
    assert (
        many.most_telling(noise(200, 2)[rows // 3]) is None
    )  # too many clones, and the arms do not show


def test_evidence_from_some_of_very_many_rows_is_that_of_all(design, monkeypatch):
    rows = np.arange(3000)
    found = design([f"s{row}" for row in rows], {"arm": np.where(rows < 1500, "a", "b")})
    scores = noise(3000, 2) + np.outer(rows < 1500, [2, 0])
    monkeypatch.setattr("eigenreport.preparation.design.MOST_ROWS", 1000)
    assert found.evidence(scores).strength.loc["arm"].tolist() == pytest.approx([0.5, 0], abs=0.05)
