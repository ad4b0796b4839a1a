"""Sample sheets and names as real studies have them, over planted effects."""

import numpy as np
import pandas as pd
import pytest

import eigenreport
from eigenreport.preparation.names import factors_from_names
from tables import noise


def planted(*causes, p=200):
    """Noise, plus a signature for each level of each (labels, size)."""
    values = 8 + noise(len(causes[0][0]), p) / 4
    for place, (labels, size) in enumerate(causes):
        codes = pd.factorize(np.asarray(labels))[0]
        values += size * noise(codes.max() + 1, p, 100 + place)[codes] / 4
    return values


def report(values, sheet=None, names=None):
    names = names or [f"s{row}" for row in range(len(values))]
    genes = pd.Index([f"Gene{column}" for column in range(values.shape[1])], name="gene")
    options = {"metadata": pd.DataFrame(sheet, names)} if sheet else {}
    return eigenreport.report(pd.DataFrame(values.T, genes, names), **options)


def found(result, kind):
    return [finding.numbers for finding in result.findings if finding.kind == f"pca.{kind}"]


def verdicts(result):
    return {name: effect["verdict"] for name, effect in result.values["effects"].items()}


def test_a_time_that_shows_by_rank_is_still_taken_by_stages_if_those_say_far_more():
    minute = np.repeat([0, 15, 30, 60, 120, 180], 4)
    pulse = np.outer(np.repeat([0, 2, 3, 1, 0.5, 0], 4), noise(1, 200, 7))
    values = planted((minute, 0)) + pulse + np.outer(minute / 400, noise(1, 200, 8))
    result = report(values, {"minute": minute, "strain": ["wt", "mut"] * 12})
    (effect,) = found(result, "effect")
    assert effect["share"] > 0.9
    assert effect["is_unsteady"]
    assert not result.values["follows"]["PC1"][0]["is_weak"]


@pytest.mark.parametrize(("name", "count"), [("time", 3), ("conc", 3), ("conc", 7)])
def test_doses_or_days_inside_a_treatment_are_neither_its_rivals_nor_its_replicates(name, count):
    step = np.repeat(range(count), 3)
    sheet = {"arm": np.where(step, "drug", "sham"), name: [f"at {k}" for k in step]}
    result = report(planted((step, 1), (step > 0, 1)), sheet)
    assert set(verdicts(result).values()) == {"clear"}


def test_cages_are_no_treatments_even_if_the_controls_share_one():
    cage = np.repeat(list("xyz"), 4)
    sheet = {"arm": np.where(cage == "x", "sham", "drug"), "cage": cage}
    assert verdicts(report(planted((cage, 2)), sheet))["arm"] == "inseparable"


def test_indicator_columns_do_not_rival_each_other():
    stress = np.repeat(["Control", "Cold", "Heat"], 5)
    sheet = {name: (stress == name).astype(int) for name in ("Control", "Cold", "Heat")}
    assert set(verdicts(report(planted((stress, 1)), sheet)).values()) == {"clear"}


def test_cells_are_about_their_types_and_not_what_was_computed_from_them():
    kind = np.repeat(["B", "T", "NK"], 80)
    values, second = planted((kind, 1)), kind.copy()
    second[::40] = "NK"
    sheet = {"cell_type": kind, "predicted": second, "leiden": pd.factorize(kind)[0].astype(str)}
    result = report(values, sheet | {"n_counts": values.sum(axis=1)})
    (effect,) = found(result, "effect")
    assert (effect["factor"], effect["given"], effect["component"]) == ("cell_type", [], "PC1")
    assert set(result.values["derived"]) == {"leiden", "n_counts"}
    assert result.values["formula"] is None


def test_a_share_that_another_column_overlaps_is_given_whole_too():
    species, island = np.repeat(list("ab"), 20), np.roll(np.repeat(list("xy"), 20), 3)
    result = report(planted((species, 2), (island, 1)), {"species": species, "island": island})
    effect = found(result, "effect")[0]
    assert effect["factor"] == "species"
    assert effect["whole_share"] > 0.6 > effect["share"]


def test_conditions_are_no_blocks_of_their_replicates():
    kind = np.repeat(list("abcdef"), 3)
    sheet = {"line": kind, "Biological_Replicates": ["r1", "r2", "r3"] * 6}
    result = report(planted((kind, 1)), sheet)
    assert result.findings[0].numbers["factor"] == "line"
    assert not found(result, "no_effect")


@pytest.mark.parametrize("has_sheet", [False, True])
def test_two_lanes_of_a_library_count_once(has_sheet):
    names = [f"{arm}{k}_L00{lane}" for arm in ("WT", "KO") for k in (1, 2, 3) for lane in (1, 2)]
    sheet = {"group": [name[:2] for name in names]} if has_sheet else None
    result = report(planted((np.arange(12) // 2, 2)), sheet, names)
    assert verdicts(result) == {"group": "no evidence"}


def test_a_copied_sample_is_named_and_counts_once():
    arm = np.repeat(["a", "b"], 4)
    values = planted((arm, 0))
    values[1] = values[0]
    result = report(values, {"arm": arm})
    assert [list(pair) for pair in found(result, "copies")[0]["pairs"]] == [["s1", "s0"]]
    assert found(result, "no_effect")[0]["count"] == 7


def test_a_sample_that_failed_outright_is_among_the_answers():
    values = planted((np.arange(8) // 4, 1))
    values[2, 4:] = np.nan
    result = report(values)
    assert list(found(result, "lost")[0]["names"]) == ["s2"]
    assert "No other sample stands out." in [finding.text for finding in result.findings]


def test_shares_of_a_set_are_no_outliers():
    time = np.tile(np.arange(6), 3)
    values = planted((time, 3)).reshape(3, 6, -1)
    values = (values - 0.9 * values.mean(axis=1, keepdims=True)).reshape(18, -1)
    assert not report(values, {"time": time}).values["suspects"]


def test_a_few_samples_that_hide_each_other_in_a_tall_table_are_found_unless_they_are_a_group():
    table = pd.DataFrame(noise(40, 1, 1) + noise(40, 5) / 2, columns=list("abcde"))
    table.iloc[:6] += 15
    assert len(eigenreport.report(table).values["suspects"]) == 6
    kind = np.where(np.arange(40) < 6, "giant", "usual")
    assert not eigenreport.report(table.assign(kind=kind)).values["suspects"]


def test_a_small_group_does_not_claim_the_nearest_of_a_large_one():
    kind = np.repeat(["common", "rare"], [57, 3])
    hidden = np.isin(np.arange(60), [0, 1, 2, 3, 57, 58, 59])
    assert not found(report(planted((hidden, 2)), {"kind": kind}), "mislabelled")


def test_ratios_that_were_never_logged_are():
    values = np.exp(noise(12, 400) + noise(1, 400, 1) / 4)
    assert report(values).values["transform_method"] == "intensities"
    assert report(np.log2(1 + values**3)).values["transform_method"] == "none"


@pytest.mark.parametrize(
    ("names", "columns"),
    [
        (
            [f"{g}_r{r}_t{t}" for g in "PN" for r in (1, 2) for t in range(3)],
            "group replicate time",
        ),
        ([f"{g}_{t}h_{r}" for g in "PN" for t in (0, 6) for r in (1, 2)], "group time"),
        ([f"{g}_day{t}" for g in "PN" for t in (1, 2, 3)], "group time"),
        ([f"{g}_T{t}" for g in "PN" for t in (1, 2, 3)], "group"),
        ([f"{row}{column:02}" for row in "ABCDEFGH" for column in range(1, 13)], ""),
    ],
)
def test_what_the_parts_of_names_mean(names, columns):
    assert list(factors_from_names(pd.Index(names))) == columns.split()
