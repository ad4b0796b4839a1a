"""Each kind of misreading, under other names and orders than those of the shared cases."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from .tables import RUNS, TISSUES, counts, water

LETTERED = ["WT_a", "WT_b", "WT_c", "KO_a", "KO_b", "KO_c"]
GENERA = [
    "Bacteroides",
    "Prevotella",
    "Blautia",
    "Roseburia",
    "Alistipes",
    "Dorea",
    "Veillonella",
    "Streptococcus",
    "Lactobacillus",
    "Escherichia",
    "Klebsiella",
    "Ruminococcus",
    "Dialister",
    "Sutterella",
    "Clostridium",
]


@pytest.mark.parametrize("name", ["PB.{}.1", "g{}.t1", "Cluster-{}.0", "Rv{:04}"])
@pytest.mark.parametrize("columns", [LETTERED, TISSUES])
def test_counts_of_numbered_things_have_their_samples_in_columns(read, name, columns):
    frame = counts(300, columns, name)
    data = read(frame.to_csv())
    assert_array_equal(data.values, frame.T)
    assert data.kind == "counts"


def test_numbered_patients_stay_samples(read):
    assert read(counts(300, TISSUES, "patient_{}").to_csv()).values.shape == (300, 6)


def test_shares_of_genera_are_compositions(read):
    frame = counts(15, TISSUES).set_axis(GENERA)
    data = read((100 * frame / frame.sum()).to_csv())
    assert (list(data.samples), data.kind) == (TISSUES, "compositions")


@pytest.mark.parametrize("heading", ["Mass (Da)", "ppm", "Wavelength (nm)"])
def test_the_axis_of_a_spectrum_names_the_features(read, heading):
    frame = counts(40).set_axis(pd.Index(400.5 + 2 * np.arange(40), name=heading))
    data = read(frame.to_csv())
    assert_array_equal(data.values, frame.T)
    assert data.features[0] == "400.5"


def test_numbered_statistics_are_no_samples(read):
    noise = np.random.default_rng(2).random((200, 2))
    assert list(read(counts().assign(p_1=noise[:, 0], p_2=noise[:, 1]).to_csv()).samples) == RUNS


def test_zeros_far_below_all_other_amounts_are_gaps(read):
    frame = (counts() + 1) * 700.5
    frame.iloc[:9, 2] = 0
    data = read(frame.to_csv())
    assert (data.kind, np.isnan(data.values).sum()) == ("intensities", 9)


@pytest.mark.parametrize(
    "names", [("Site", "Element", "ppm"), ("sample_id", "what", "y"), ("Station", "Trait", "z")]
)
def test_long_tables_under_other_headings(read, names):
    frame = water()
    long = frame.stack().reset_index().set_axis(names, axis="columns").assign(unit="mg")
    assert_allclose(read(long.to_csv(index=False)).values, frame)


@pytest.mark.parametrize(
    "foot",
    [
        {"Median": "median", "Range": np.ptp, "Average": "mean"},
        {"Mean": "mean", "SD": "std", "Skewness": "skew"},
        {"Mittel": "mean", "95% CI": lambda column: 1.96 * column.sem()},
    ],
)
def test_rows_below_a_summary_go_with_it(read, foot):
    frame = water()
    rows = pd.DataFrame({name: frame.apply(how) for name, how in foot.items()}).T.round(2)
    assert_allclose(read(pd.concat([frame, rows]).to_csv()).values, frame)


def test_samples_added_below_a_summary_stay(read):
    frame = water()
    mean = frame[:17].mean().to_frame("Mean").T
    assert_allclose(read(pd.concat([frame[:17], mean, frame[17:]]).to_csv()).values, frame)


@pytest.mark.parametrize("remark", ["Source: survey of 2020,,,,", "All values are in mg/L"])
def test_a_remark_below_the_table_is_no_sample(read, said, remark):
    data = read(f"{water().to_csv()}\n{remark}\n")
    assert_allclose(data.values, water())
    assert any("remarks below the table" in note for note in said(data))


@pytest.mark.parametrize(
    "column",
    [
        {"No.": [n for n in range(1, 24) if n % 7]},
        {"Nr": np.random.default_rng(0).permutation(20) + 1},
        {"#": [*range(1, 11)] * 2},
    ],
)
def test_row_numbers_are_no_features(read, column):
    text = water().assign(**column).to_csv()
    assert list(read(text).features) == list("pqrs")
    assert list(read(text, measure=tuple(column)).features) == [*"pqrs", *column]


def test_an_x_that_counts_up_beside_one_y_is_measured(read):
    assert list(read(water()[["p"]].assign(x=range(20)).to_csv()).features) == ["p", "x"]


@pytest.mark.parametrize("spelling", ["%Y%m%d", "%b-%y", "%H:%M"])
def test_dates_before_the_ids_are_metadata(read, spelling):
    frame = water().reset_index()
    frame.insert(
        0, "taken", pd.date_range("2021-01-05", periods=20, freq="769h").strftime(spelling)
    )
    data = read(frame.to_csv(index=False))
    assert (data.samples[0], list(data.metadata)) == ("W0", ["taken"])


def with_cells(cell):
    frame = water().astype(object)
    frame.iloc[[2, 5, 9], 1] = cell
    return frame.to_csv()


@pytest.mark.parametrize(
    ("cell", "na", "is_low"),
    [
        *((mark, (), True) for mark in ("N/D", "<L.O.D.", "OOR <", "<0.5 mg/L")),
        *((mark, (mark,), True) for mark in ("trace", "n.n.")),
        *((mark, (mark,), False) for mark in ("missing", "-", "#DIV/0!", "not done", "77")),
    ],
)
def test_marks_are_below_detection_unless_they_tell_of_a_loss(read, cell, na, is_low):
    data = read(with_cells(cell), na=na)
    assert np.isnan(data.values).sum() == 3
    assert (data.below_detection is not None) == is_low


def test_a_limit_may_have_a_unit(read):
    assert read(with_cells("<0.5 mg/L")).detection_limits == {"q": 0.5}


def test_an_added_mark_leaves_a_column_of_the_sheet_numbers(read):
    sheet = "id,ph\nW0,6.5\nW1,trace\nW2,7\n" + "".join(f"W{n},8\n" for n in range(3, 20))
    assert_array_equal(
        read(water().to_csv(), sheet, na=("trace",)).metadata["ph"][:3], [6.5, np.nan, 7]
    )


def test_minus_one_among_amounts_is_asked_about(refusal):
    frame = water()
    frame.iloc[[2, 5], :2] = -1
    assert "--na -1" in refusal(frame.to_csv())


def test_bands_are_metadata_but_one_range_is_a_mistake(read, refusal):
    assert list(read(water().assign(kids=["0", "1", "2", "3+"] * 5).to_csv()).metadata) == ["kids"]
    assert "'2-3' is not" in refusal(water().assign(kids=["2-3", *[1] * 19]).to_csv())


def test_a_qiime_sheet_may_have_comments_and_numbered_categories(read):
    rows = "".join(f"{name}\t{at % 2}\t{at}.5\n" for at, name in enumerate(RUNS))
    sheet = "#SampleID\tcage\tph\n# by hand\n#q2:types\tcategorical\tnumeric\n" + rows
    assert read(counts().to_csv(), sheet).metadata.iloc[1].to_dict() == {"cage": "1", "ph": 1.5}


def test_replicates_may_be_numbered_below_merged_groups(read):
    text = ",mock,,,virus,,\ngene,1,2,3,1,2,3\n" + counts().to_csv(header=False)
    data = read(text)
    assert_array_equal(data.values, counts().T)
    assert data.samples[4] == "virus_2"


def test_spectronaut_pivots_of_precursors(read):
    headings = [f"[{at}] {run}.raw.EG.TotalQuantity (Settings)" for at, run in enumerate(RUNS)]
    frame = counts(30, headings, "_PEP{}K_.2", "EG.PrecursorId").assign(**{"PG.Genes": "ALB"})
    data = read(frame.to_csv())
    assert (list(data.samples), data.features[1]) == (RUNS, "_PEP1K_.2")


def test_a_run_with_another_decimal_mark_is_not_lost(refusal):
    runs = [f"{run}.PG.Quantity" for run in RUNS]
    frame = counts(30, runs, "P{}", "PG.ProteinGroups") + 0.5
    frame[runs[2]] = frame[runs[2]].astype(str).str.replace(".", ",")
    assert "--decimal" in refusal(frame.to_csv(sep=";"))


def test_files_of_samples_lose_a_total_and_name_a_shared_fault(read, refusal, write, tmp_path):
    for run, reads in counts(30).items():
        write(f"{reads.to_csv(header=False)}Total,{reads.sum()}\n", f"{run}.csv")
    assert_array_equal(read(tmp_path).values, counts(30).T)
    for run, reads in counts(30).items():
        write(f"{reads.to_csv(header=False)}ENSG1,lost\n", f"{run}.csv")
    assert "'lost' is not a number" in refusal(tmp_path)


def test_a_spread_and_its_ratio_to_the_mean_are_no_samples(read):
    frame = counts() + 1
    sd = frame.std(axis=1)
    text = frame.assign(spread=sd.round(2), noise=(100 * sd / frame.mean(axis=1)).round(2)).to_csv()
    assert list(read(text).samples) == RUNS


def test_one_sample_may_have_a_second_lane(read):
    sheet = "id,lane,diet\n" + "".join(f"{run},1,{run[:3]}\n" for run in RUNS) + "ctl_1,2,ctl\n"
    assert list(read(counts().to_csv(), sheet).metadata) == ["diet"]


def test_a_code_in_one_column_only(read, refusal):
    frame = water()
    frame.iloc[[2, 5], 0] = -200
    assert np.isnan(read(frame.to_csv()).values).sum() == 2
    frame.iloc[[2, 5, 7], 0] = 888
    assert "--na 888" in refusal(frame.to_csv())


def test_variants_in_rows(read):
    frame = counts(name="rs10{}") % 3
    assert_array_equal(read(frame.to_csv()).values, frame.T)


def test_a_laboratory_sheet_with_a_row_a_parameter(read):
    frame = water() * [0.01, 1, 1, 10]
    assert_allclose(read(frame.T.rename_axis("Parameter").to_csv()).values, frame)


def test_a_long_list_of_taxa_may_leave_out_most(read):
    rows = [f"S{at % 20},OTU{(at + 2 * (at // 20)) % 20},{at % 7 + 3}\n" for at in range(60)]
    data = read("sample,OTU,count\n" + "".join(rows))
    assert (data.values.shape, (data.values == 0).sum()) == ((20, 20), 340)
