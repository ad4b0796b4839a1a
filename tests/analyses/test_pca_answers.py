"""What the PCA chapter concludes, of simulated tables and of public studies."""

import json
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import eigenreport
from projects import ROOT, contents, pdf_pages
from tables import noise


def said(report):
    return " ".join(finding.text for finding in report.findings)


def verdicts(report):
    return {name: effect["verdict"] for name, effect in report.values["effects"].items()}


def profiles(names, *shifts, p=150):
    """Positive, skewed amounts; each shift has one number a sample."""
    logs = noise(len(names), p) / 4 + 12 + 2.5 * noise(1, p, 1)
    logs += sum(np.outer(shift, noise(1, p, 2 + place)) for place, shift in enumerate(shifts))
    return pd.DataFrame(2**logs, names, [f"f{column}x" for column in range(p)])


def test_individuals_and_supplementary_elements_are_factominers():
    r = json.loads((ROOT / "tests/numerics/oracles/omics.json").read_text())
    table = pd.DataFrame(r["table"], [f"s{row}" for row in range(12)], list("abcde"))
    tables = eigenreport.report(table, scale=True, supplementary=["e", "s11"]).tables
    theirs = np.array(r["correlations"])[:, :2]
    signs = np.sign(theirs[0] * tables["correlations"].to_numpy()[0, :2])
    assert_allclose(tables["correlations"].to_numpy()[:, :2] * signs, theirs)
    assert_allclose(tables["supplementary_variables"] * signs, np.array(r["supplementary"])[:, :2])
    ours = tables["individuals"].loc[table.index[:11]]
    assert_allclose(100 * ours.filter(like="Contribution"), np.array(r["contributions"])[:, :2])
    assert_allclose(ours.filter(like="cos²"), np.array(r["cos2"])[:, :2])
    beside = tables["supplementary_samples"].filter(like="cos²")
    assert_allclose(beside, np.array(r["supplementary_cos2"])[:, :2])


def test_no_evidence_from_six_samples_says_how_little_that_means():
    report = eigenreport.report(profiles(["WT_1", "WT_2", "WT_3", "KO_1", "KO_2", "KO_3"]))
    assert verdicts(report) == {"group": "no evidence"}
    assert "with 6 samples it would have to explain about 75% of a component" in said(report)
    assert any("Guessed the factor 'group'" in note for note in report.notes)


def test_which_group_lies_where_and_what_the_batch_hides():
    arm, batch = np.arange(12) % 2, np.arange(12) // 4
    table = profiles([f"s{row}" for row in range(12)], arm / 2, batch == 0, batch == 1)
    report = eigenreport.report(table.assign(arm=np.where(arm, "drug", "sham"), batch=batch))
    high = "drug" if report.tables["scores"].PC3.iloc[1] > 0 else "sham"
    assert f"On PC3, {high} scores higher" in said(report)
    assert "crossed with arm" in said(report)
    assert report.values["formula"] == "~ batch + arm"
    assert report.values["study_title"] == "sham against drug (arm): 150 features in 12 samples"
    after = report.figures["batch"].axes[1]
    left = {line.get_color() for line in after.lines if (line.get_xdata() < 0).any()}
    right = {line.get_color() for line in after.lines if (line.get_xdata() > 0).any()}
    assert len(left) == len(right) == len(left | right) - 1


def test_a_verdict_that_hangs_on_a_choice_says_so():
    arm = np.arange(8) // 4
    table = profiles([f"s{row}" for row in range(8)], arm)
    report = eigenreport.report(table.assign(arm=list("aaababbb")))
    assert report.values["suspects"] == {"s3": "mislabelled", "s4": "mislabelled"}
    assert "With the suspects left out, the verdict on arm becomes “clear”" in said(report)
    assert "stands with" in said(eigenreport.report(table.assign(arm=list("aaaabbbb"))))


@pytest.mark.parametrize("drift", [0, 1])
def test_pooled_controls_are_no_class(drift):
    rows = np.arange(40)
    kinds = np.where(rows % 5 == 0, "QC", np.where(rows % 2, "ill", "well"))
    own = [(kinds != "QC") * noise(1, 40, 20 + k)[0] / 3 for k in range(6)]
    table = profiles([f"s{row}" for row in rows], drift * rows / 80, *own)
    report = eigenreport.report(table.assign(kind=kinds))
    assert verdicts(report) == {"kind": "no evidence"}
    assert (report.values["pools"]["count"], report.values["pools"]["drifts"]) == (8, bool(drift))
    assert report.values["pools"]["spread"] < 0.5
    controls = table[kinds == "QC"]
    assert_allclose(report.tables["rsd"].RSD[table.columns], controls.std() / controls.mean())


@pytest.mark.parametrize(("fold", "warns"), [(1.2, False), (5, True)])
def test_depth_is_blamed_only_if_it_differs_enough(fold, warns):
    tissue = np.arange(8) // 4
    means = np.exp(4 + 1.5 * noise(1, 1200) + np.outer(tissue, noise(1, 1200, 1)) / 2)
    means *= 1e5 * fold ** tissue[:, None] / means.sum(axis=1, keepdims=True)
    report = eigenreport.report(np.random.default_rng(0).poisson(means), transform="counts")
    assert ("sequencing depth" in said(report)) == warns


def test_gene_sets(tmp_path):
    table = profiles([f"s{row}" for row in range(10)])
    table.iloc[:5, :12] *= 4
    names, sets = table.columns.str.upper(), tmp_path / "sets.gmt"
    sets.write_text("".join(f"set{k}\t\t" + "\t".join(names[k : k + 12]) + "\n" for k in (0, 30)))
    assert (
        "1 of 2 gene sets stands out in the loadings, above all set0, at the high end of PC1"
        in said(eigenreport.report(table, gene_sets=sets))
    )
    for text, message in (("a,b,c\n", "no .gmt file"), ("s\t\tx\ty\n", "no set has 5")):
        sets.write_text(text)
        with pytest.raises(eigenreport.ReportError, match=message):
            eigenreport.report(table, gene_sets=sets)


def test_clusters_are_described():
    table = pd.DataFrame(noise(90, 4), columns=list("abcd"))
    table.loc[:29, ["a", "b"]] += [8, -8]
    clusters = eigenreport.report(table).tables["clusters"]
    assert clusters[["Samples", "High in", "Low in"]].loc[2].tolist() == [30, "a", "b"]


def test_the_site_holds_nothing_that_the_report_is_not_about(project):
    names = [f"s{row}" for row in range(23)] + ["SECRETsample"]
    rows, shuffled = np.arange(24), np.random.default_rng(0).permutation(24)
    table = profiles(names, rows // 12, *np.eye(12)[rows // 2].T / 3)
    table.iloc[0, 0] = 4242.4242
    sheet = {
        "arm": np.where(rows // 12, "drug", "sham"),
        "patient": [f"SECRETpatient{row // 2}" for row in rows],
        "religion": np.where(shuffled % 2, "SECRETa", "SECRETb"),
    }
    table.assign(**sheet).rename_axis("id").to_csv("t.csv")
    run = project.build("pca", "t.csv", "--drop", "SECRETsample", pdf=True)
    assert "SECRETsample" in run.out
    assert project.results("pca")["effects"]["patient"]["verdict"] == "clear"
    published = [
        *contents(project.site).values(),
        *map(str.encode, pdf_pages(project.site / "report.pdf")),
    ]
    assert not [text for text in published if b"SECRET" in text or b"4242.42" in text]


def case(shared, folder, name, **options):
    (data,) = (path for path in (shared / folder).glob(f"{name}.*"))
    sheet = data.with_name(f"{name.removesuffix('_proteinGroups')}_sheet.csv")
    return eigenreport.report(data, **({"metadata": sheet} if sheet.exists() else {}), **options)


@pytest.mark.parametrize(
    ("name", "clear", "words"),
    [
        ("n6", "genotype", "with no overlap"),
        ("named_groups", "group", "with no overlap"),
        ("paired", "time replicate", "paired by replicate"),
        ("age", "Age", "(r = 0.69)"),
        ("nested", "", "genotype cannot be told from batch"),
        ("swap", "", "S4 and S5 seem to be swapped"),
        ("outlier2", "genotype", "S9 and S2 are unlike the rest"),
        ("globin", "group", "On PC1"),
        ("depth", "tissue", "No sample stands out from the rest. The verdict"),
        ("onoff", "condition", "120 proteins are found only in bait"),
        ("loading", "condition", "On PC1"),
        ("skew", "Class", "On PC1"),
    ],
)
def test_the_planted_designs(shared, name, clear, words):
    report = case(shared, "cases/designs", name)
    assert {n for n, verdict in verdicts(report).items() if verdict == "clear"} == {*clear.split()}
    assert words in said(report)
    assert len(report.values["suspects"]) == 2 * (name in ("swap", "outlier2"))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("airway", "use ~ celltype + dex"),
        ("marioni", "Tissue shows clearly"),
        ("bladder", "partly confounded with cancer: three of its five levels hold one group only"),
        ("ubi_proteinGroups", "proteins are found in one group only"),
        ("spectronaut", "UNC13A_WT scores higher than Control, with no overlap"),
        ("mtbls79", "It is crossed with Class"),
        ("gastric", "The 17 pooled controls"),
        ("brauer", "'number', guessed from the samples' names, shows clearly"),
        ("otu", "SampleType shows clearly"),
        ("USArrests", "PC2 (25%) is below the noise line, but stable"),
        ("decathlon", "One component stands above noise, with 33%"),
        ("wine_fm", "It rests on T2 and T1"),
    ],
)
def test_public_studies(shared, name, words):
    assert words in said(case(shared, "studies", name))


@pytest.mark.parametrize("pair", range(4))
def test_any_three_pairs_of_airway_show_the_drug(shared, pair):
    names = pd.read_csv(shared / "studies/airway_sheet.csv").id[2 * pair : 2 * pair + 2]
    assert verdicts(case(shared, "studies", "airway", drop=list(names)))["dex"] == "clear"


@pytest.mark.parametrize("name", ["airway", "marioni"])
def test_real_counts_give_the_components_of_deseq2s_vst(shared, name, tmp_path):
    if not shutil.which("Rscript"):
        pytest.skip("there is no R")
    script = f"""
        if (!requireNamespace("DESeq2", quietly = TRUE)) quit(status = 3)
        x <- as.matrix(read.csv("{shared}/studies/{name}.csv.gz", row.names = 1))
        x <- x[rowSums(x) >= 10 & rowSums(x > 0) >= 2, ]
        write.csv(prcomp(t(DESeq2::vst(x)))$x, "{tmp_path}/scores.csv")
    """
    if subprocess.run(["Rscript", "-"], input=script, text=True).returncode == 3:
        pytest.skip("R has no DESeq2")
    theirs = pd.read_csv(tmp_path / "scores.csv", index_col=0)[["PC1", "PC2"]]
    assert theirs.corrwith(case(shared, "studies", name).tables["scores"]).abs().min() >= 0.99


def test_a_value_below_a_stated_limit_is_half_of_it(tmp_path):
    table = pd.DataFrame(2 + noise(12, 3) / 4, columns=["lead", "zinc", "iron"]).astype(object)
    table.iloc[0, 0], table.iloc[1, 0] = "<0.5", None
    table.to_csv(tmp_path / "t.csv")
    lead = eigenreport.report(tmp_path / "t.csv", include_data=True).tables["measurements"].lead
    assert lead.iloc[0] == 0.25
    assert lead.iloc[1] > 1


def test_a_component_below_the_noise_line_is_read_if_it_holds_an_effect():
    kinds = np.arange(9) // 3
    table = profiles(
        [f"{'abc'[kind]}_{row}" for row, kind in enumerate(kinds)],
        2 * (kinds == 0),
        (kinds == 1) / 3,
    )
    values = eigenreport.report(table).values
    assert (values["n_signal"], values["telling_below_noise"]) == (1, ["PC2"])
    assert (values["makeup"][1]["is_worth_reading"], values["one_in"]) == (True, None)
    assert eigenreport.report(table[:6]).values["one_in"] == 10


def test_a_group_with_a_batch_to_itself_gets_no_formula():
    arm, batch = np.array(list("ababababcccc")), np.arange(12) // 4
    table = profiles([f"s{row}" for row in range(12)], arm == "a", batch == 0, batch == 2)
    report = eigenreport.report(table.assign(arm=arm, batch=batch))
    assert "no formula can hold both" in said(report)
    assert (report.values["formula"], report.values["batch_plot"]) == (None, None)


@pytest.mark.parametrize(("shift", "words"), [(1.5, "on average"), (9, "with no overlap")])
def test_groups_are_called_apart_only_if_they_are(shift, words):
    arm = np.arange(60) % 2
    table = pd.DataFrame(noise(60, 1) + shift * arm[:, None] + noise(60, 4, 1) / 3).add_prefix("v")
    assert words in said(eigenreport.report(table.assign(arm=np.where(arm, "drug", "sham"))))


def test_only_what_no_other_group_has_is_listed():
    table = profiles([f"{kind}_{k}" for kind in ("bait", "mock") for k in (1, 2, 3)])
    table.iloc[3:, :40] = np.nan
    table.iloc[3, :10] = 500  # seen in a control, after all
    table.iloc[1:3, 10:15] = np.nan  # seen once only
    found = eigenreport.report(table).tables["only_in"]
    assert set(found.index) == set(table.columns[15:40])
    assert set(found["Only in"]) == {"bait"}


def test_a_component_that_one_sample_makes_does_not_survive_its_removal():
    table = profiles([f"s{row}" for row in range(10)], 3 * (np.arange(10) == 4))
    assert "changes with the suspects left out" in said(eigenreport.report(table))


@pytest.mark.parametrize(("spreads", "stable"), [([1, 0.1], ["PC2"]), ([0.9, 0.88], [])])
def test_a_component_below_the_noise_line_is_read_only_if_it_is_stable(spreads, stable):
    directions = np.linalg.qr(np.column_stack([np.ones(4), noise(4, 3, 1)]))[0]
    scores = np.linalg.qr(noise(80, 4))[0]
    table = pd.DataFrame(scores * [2, *spreads, 0.05] @ directions.T).add_prefix("v")
    values = eigenreport.report(table, scale=False).values
    assert (values["n_signal"], values["stable_below_noise"]) == (1, stable)


@pytest.mark.parametrize(("size", "warns"), [(2, True), (3, False)])
def test_an_effect_that_two_samples_make_is_said_to(size, warns):
    rows = np.arange(20)
    table = profiles([f"s{row}" for row in rows], (rows < 2) + (rows == 2) / 3)
    report = eigenreport.report(table.assign(soil=np.where(rows < size, "peat", "loam")))
    assert ("But PC1 rests mostly on" in said(report)) == warns


@pytest.mark.parametrize("hours", [np.repeat([0, 2, 6, 12, 24], 3), np.arange(18) * 1.5])
def test_a_passing_response_is_an_effect_of_time(hours):
    height = np.sin(np.pi * np.unique(hours, return_inverse=True)[1] / (len(set(hours)) - 1))
    values = noise(len(hours), 500) + 2 * np.outer(height, noise(1, 500, 1))
    report = eigenreport.report(values, metadata=pd.DataFrame({"hours": hours}))
    assert report.values["effects"]["hours"]["verdict"] == "clear"
    assert "PC1 changes with it, though not in one direction." in said(report)


def test_donors_that_each_lie_in_one_batch_take_it_out():
    donor, arm = np.repeat(np.arange(8), 2), np.tile([0, 1], 8)
    values = noise(16, 300) + 2 * noise(8, 300, 1)[donor] + np.outer(arm, 2 * noise(1, 300, 2))
    sheet = {"donor": donor.astype(str), "arm": np.array(["a", "b"])[arm], "batch": donor // 4}
    report = eigenreport.report(values, metadata=pd.DataFrame(sheet))
    assert "It is crossed with arm, so the two can be told apart." in said(report)
    assert report.values["formula"] == "~ donor + arm"
