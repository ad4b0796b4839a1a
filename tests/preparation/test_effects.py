"""Verdicts, roles and suspects, in designs whose truth is planted."""

import numpy as np
import pytest

from eigenreport.preparation.models import Models
from eigenreport.preparation.roles import as_formula, assign_roles, formula_terms, interaction
from experiments import SCENARIOS, conclusions, rates, study
from tables import noise

ROWS = np.arange(12)
ARM = np.where(ROWS < 6, "wild", "mutant")


def planted(*causes, seed=0):
    """Noise in 200 features, plus a signature for each level of each (labels, size)."""
    values = noise(len(causes[0][0]), 200, seed)
    for place, (labels, size) in enumerate(causes):
        codes = np.unique(labels, return_inverse=True)[1]
        values = values + size * noise(codes.max() + 1, 200, 100 + place)[codes]
    return values


def judged(values, sheet, **options):
    return study(values, sheet, "expression", **options)[2]


def verdicts(values, sheet, **options):
    return {name: effect.verdict for name, effect in judged(values, sheet, **options).of.items()}


def formula(effects):
    roles = assign_roles(effects, None)
    return as_formula(formula_terms(effects, roles), interaction(effects, roles))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_quick_calibration(scenario):
    for check, rate in rates(scenario, 25).items():
        least = 0.4 if "strong hidden" in scenario else 0.7 if "triplicates" in scenario else 0.8
        assert rate <= 0.12 if check.startswith("any") else rate >= least


def test_the_allowance_for_clear_is_shared_out_among_the_columns():
    sheet = {"arm": ARM} | {f"x{k}": noise(1, 12, k)[0] for k in range(4)}
    effects = judged(noise(12, 200), sheet)
    grades = [effects.grade(p) for p in (0.0049, 0.0051, 0.049, 0.051, None)]
    assert grades == ["clear", "suggestive", "suggestive", "no evidence", "no evidence"]
    assert judged(noise(12, 200), {"arm": ARM}).grade(0.024) == "clear"


def test_pairs_are_found_whatever_their_column_is_called():
    origin = np.array(list("uvwxyz") * 2)
    level = np.tile(np.arange(6.0), 2) + 0.8 * (ROWS < 6)
    effects = judged(np.outer(level, noise(1, 200, 1)) + noise(12, 200), {"q": origin, "arm": ARM})
    assert effects.alone["arm"] > 0.2
    assert (effects.of["arm"].verdict, effects.of["arm"].given) == ("clear", ["q"])
    assert assign_roles(effects, None).block == "q"
    assert formula(effects) == "~ q + arm"


def test_an_effect_behind_a_stronger_hidden_one_is_clear():
    hidden = 5 * noise(12, 1, 3) * noise(1, 200, 4)
    assert verdicts(planted((ARM, 0.7)) + hidden, {"arm": ARM}) == {"arm": "clear"}


def test_a_column_that_only_goes_with_the_cause_gets_no_credit():
    rows = np.arange(40)
    arm, ward = np.where(rows < 20, "ill", "well"), np.where(np.roll(rows < 20, 2), "x", "y")
    effects = judged(planted((arm, 1)), {"ward": ward, "arm": arm})
    assert effects.alone["ward"] < 1e-6
    assert (effects.of["arm"].verdict, effects.of["ward"].stands_in_for) == ("clear", "arm")


def test_two_numbers_that_go_together_cannot_be_told_apart():
    age = np.arange(30.0) + 20
    sheet = {"age": age, "storage": age + noise(1, 30, 1)[0] / 2}
    values = np.outer(age + 5 * noise(1, 30, 2)[0], noise(1, 200, 3)) / 10 + noise(30, 200)
    assert verdicts(values, sheet) == {"age": "inseparable", "storage": "inseparable"}


@pytest.mark.parametrize(
    ("name", "column", "size", "verdict"),
    [
        ("batch", ROWS // 3, 0.5, "inseparable"),
        ("prep_date", np.where(ROWS < 6, "May", "June"), 0, "inseparable"),
        ("sex", np.where(ROWS < 6, "f", "m"), 0, "inseparable"),
        ("tank", np.array(list("abcd"))[ROWS // 3], 3, "inseparable"),
        ("tank", np.array(list("abcd"))[ROWS // 3], 0, "clear"),
        ("Class", ROWS // 6, 0, "clear"),
        ("run", np.char.add(ARM, (ROWS // 3).astype(str)), 0.5, "clear"),
        ("mouse", ROWS // 2, 0.5, "clear"),
    ],
)
def test_what_a_nested_column_does_to_a_factor(name, column, size, verdict):
    values = planted((ARM, 1), (column, size))
    assert verdicts(values, {"arm": ARM, name: column})["arm"] == verdict


def test_repeats_of_an_animal_count_once_whatever_their_column_is_called():
    rows = np.arange(32)
    sheet = {"arm": np.where(rows < 16, "wild", "mutant"), "q": (rows // 4).astype(str)}
    found = [judged(planted((rows // 4, 1), seed=seed)[:, seed::4], sheet) for seed in range(4)]
    assert all(effects.alone["arm"] < 0.01 for effects in found)
    assert {(e.of["arm"].units, e.of["arm"].shows) for e in found} == {("q", False)}


def test_a_batch_is_named_by_its_column_or_by_the_user():
    sheet = {"arm": ARM, "shelf": ROWS // 3 * 1.5}
    values = planted((ARM, 1))
    assert verdicts(values, sheet)["arm"] == "clear"
    assert verdicts(values, sheet, batch="shelf")["arm"] == "inseparable"


def test_crossed_factors_their_combination_and_their_interaction():
    diet = np.where(ROWS % 2, "fat", "lean")
    both = np.char.add(ARM, diet)
    sheet = {"group": both, "the diet": diet, "arm": ARM}
    added = judged(planted((ARM, 1), (diet, 0.6)), sheet)
    assert {effect.verdict for effect in added.of.values()} == {"clear"}
    assert set(added.of["group"].parts) == {"arm", "the diet"}
    assert formula(added) == "~ `the diet` + arm"
    crossed = judged(planted((ARM, 1.5), (diet, 1), (both == "wildfat", 1)), sheet)
    assert formula(crossed) == "~ `the diet` + arm + arm:`the diet`"


def test_a_column_known_for_one_group_only_does_not_stand_for_that_group():
    rows = np.arange(40)
    arm, stage = np.where(rows < 20, "ill", "well"), np.where(rows < 20, rows % 2, None)
    stage = np.array([None if value is None else "ab"[value] for value in stage])
    values = planted((arm, 1), (stage.astype(str), 1))
    assert verdicts(values, {"arm": arm, "stage": stage}) == {"arm": "clear", "stage": "clear"}


def test_the_tests_grow_linearly_with_the_columns(monkeypatch):
    calls, test = [], Models.test
    monkeypatch.setattr(Models, "test", lambda *given: calls.append(1) or test(*given))

    def cost(columns):
        calls.clear()
        judged(noise(60, 20), {f"x{k}": noise(1, 60, k + 1)[0] for k in range(columns)})
        return len(calls)

    assert cost(80) < 2.5 * cost(40)


def suspects(values, sheet):
    return conclusions(*study(values, sheet, "expression"))[1]


def test_a_swap_within_a_pair_and_a_wrong_label_among_three_groups():
    origin, arm = np.array(list("uvwxyz") * 2), ARM.copy()
    values = planted((ARM, 1), (origin, 2))
    arm[[0, 6]] = arm[[6, 0]]
    assert suspects(values, {"arm": arm, "q": origin}) == {"s0": "mislabelled", "s6": "mislabelled"}
    kinds = np.array(list("abc"))[ROWS // 4]
    values, kinds[0] = planted((kinds, 1)), "c"
    assert suspects(values, {"kind": kinds}) == {"s0": "mislabelled"}


def test_an_idle_column_that_nearly_matches_the_groups_has_no_wrong_labels():
    sex = np.where(np.roll(ROWS < 6, 1), "f", "m")
    assert suspects(planted((ARM, 1)), {"sex": sex, "arm": ARM}) == {}
    assert len(suspects(planted((ARM, 1)), {"sex": sex})) == 2


def test_small_groups_of_the_design_are_no_outliers_but_are_without_it():
    kinds = np.array(list("aaaaaaaaabbc"))
    assert suspects(planted((kinds, 2)), {"kind": kinds}) == {}
    assert set(suspects(planted((kinds, 2)), {})) == {"s9", "s10", "s11"}


@pytest.mark.parametrize(("shallower", "expected"), [(8, {}), (100, {"s0": "outlier"})])
def test_a_shallow_library_is_excused_and_a_failed_one_is_not(shallower, expected):
    means = np.exp(4 + noise(1, 1500)) * np.ones((10, 1))
    means[0] /= shallower
    reads = np.random.default_rng(0).poisson(means).astype(float)
    assert conclusions(*study(reads, {}))[1] == expected


def test_a_second_look_by_stages_seldom_finds_an_idle_number():
    sheet = {"dose": np.repeat([0.0, 1.5, 5, 25], 3)}
    assert sum(bool(judged(noise(12, 60, seed), sheet).layout.unsteady) for seed in range(60)) <= 1
    assert not judged(np.outer(sheet["dose"], noise(1, 60)) + noise(12, 60), sheet).layout.unsteady
