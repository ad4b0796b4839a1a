"""A long table gives the matrix of its wide twin."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

WIDE = pd.DataFrame(np.random.default_rng(0).gamma(9, size=(6, 4)), list("uvwxyz"), list("pqrs"))
DESIGN = {"mouse": [1, 2, 3] * 2, "day": [0] * 3 + [7] * 3, "diet": ["fat", "lean", "fat"] * 2}
LONG = WIDE.assign(**DESIGN).rename_axis("sample").reset_index().melt(["sample", *DESIGN])


@pytest.mark.parametrize("seed", range(4))
def test_in_any_order_and_with_rows_missing(read, seed):
    rows = (
        LONG.drop(index=5)
        .sample(frac=1, random_state=seed)
        .sample(frac=1, axis=1, random_state=seed)
    )
    data = read(rows.to_csv(index=seed % 2))
    found = pd.DataFrame(data.values, data.samples, data.features).loc[WIDE.index, WIDE.columns]
    assert_allclose(found, WIDE.mask(WIDE.iloc[5, 0] == WIDE))
    assert data.metadata.loc[WIDE.index].to_dict("list") == DESIGN


def test_two_columns_may_name_a_sample(read):
    data = read(LONG.drop(columns="sample").to_csv(index=False))
    assert list(data.samples[[0, 5]]) == ["1_0", "3_7"]
    assert_allclose(data.values, WIDE)


def test_technical_replicates_are_averaged(read):
    twice = pd.concat([LONG.assign(value=LONG["value"] + shift) for shift in (19, 21)])
    plate = twice.rename(columns={"variable": "Target Name", "value": "CT"}).assign(
        Well=[f"A{n}" for n in range(48)]
    )
    data = read(plate.to_csv(index=False))
    assert_allclose(data.values, WIDE + 20)
    assert data.kind == "ct"


def test_the_columns_can_be_stated(read, refusal):
    text = (
        LONG.set_axis(["Probe Nr", *DESIGN, "Stoff", "Menge"], axis=1)
        .assign(Fehler=lambda it: it["Menge"] / 9)
        .to_csv(index=False)
    )
    assert "the Menge and Fehler of each" in refusal(text, feature_column="Stoff")
    data = read(text, sample_column=("Probe Nr",), feature_column="Stoff", value_column="Menge")
    assert_allclose(data.values, WIDE)


def test_one_column_of_values_is_long_whatever_the_names(read, refusal):
    text = (
        LONG[["sample", "variable", "value"]]
        .set_axis(["Tier", "Stoff", "Menge"], axis=1)
        .to_csv(index=False)
    )
    assert "--feature-column" in refusal(text)
    assert_allclose(read(text, feature_column="Stoff").values, WIDE)


def test_repeated_measures_are_not_long(read):
    visits = LONG.rename(columns={"variable": "visit", "value": "pulse"}).assign(
        mass=lambda it: it["pulse"] ** 2
    )
    assert read(visits.to_csv(index=False)).values.shape == (24, 2)
    assert len(read(LONG.to_csv(index=False), samples="rows").samples) == 24


@pytest.mark.parametrize("sizes", [1, np.repeat([1, 30, 900, 27000], 6)])
def test_a_heading_that_may_mean_samples_is_asked_about(refusal, sizes):
    frame = LONG[["sample", "variable", "value", "diet"]].assign(value=LONG["value"] * sizes)
    text = frame.set_axis(["Probe", "Stoff", "Wert", "Futter"], axis=1).to_csv(index=False)
    assert "may be a long table" in refusal(text)


def test_features_may_go_by_numbers(read):
    numbered = LONG.assign(variable=LONG["variable"].map(ord))
    data = read(numbered.rename(columns={"variable": "gene_id"}).to_csv(index=False))
    assert_allclose(data.values, WIDE)


def test_a_flag_on_some_replicates_makes_no_new_samples(read):
    thrice = pd.concat([LONG.assign(outlier="no")] * 3, ignore_index=True)
    thrice.loc[: len(LONG) / 2, "outlier"] = "yes"
    thrice.loc[len(LONG) - 3 : len(LONG), "outlier"] = "yes"
    assert_allclose(read(thrice.to_csv(index=False)).values, WIDE)


def test_a_plate_without_its_controls_and_empty_wells(read):
    wells = LONG[["sample", "variable", "value"]].assign(Task="UNKNOWN", Omit=False)
    others = [("std", "p", 9, "STANDARD", False), ("u", "p", 9, "UNKNOWN", True), ("",) * 5]
    plate = pd.concat([wells, pd.DataFrame(others, columns=wells.columns)])
    names = ["Sample Name", "Target Name", "C\N{CYRILLIC SMALL LETTER TE}", "Task", "Omit"]
    plate = plate.set_axis(names, axis=1).assign(Well=[f"A{n}" for n in range(27)])
    assert_allclose(read(plate.to_csv(index=False)).values, WIDE)


def test_spectronaut_s_runs_may_go_by_their_design(read):
    names = ["R.Condition", "R.Replicate", "PG.ProteinGroups", "PG.Quantity"]
    report = LONG[["day", "mouse", "variable", "value"]].set_axis(names, axis=1)
    assert_allclose(read(report.to_csv(index=False)).values, WIDE)


def test_no_factor_is_averaged_over(read):
    design = pd.MultiIndex.from_product([["a", "b"]] * 4, names=["diet", "sex", "site", "light"])
    wide = pd.DataFrame(np.random.default_rng(0).gamma(9, size=(16, 4)), design, list("pqrs"))
    assert_allclose(read(wide.reset_index().melt(design.names).to_csv(index=False)).values, wide)
