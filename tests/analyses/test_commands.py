"""The one-line commands, on data whose truth is known."""

import csv

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA

from projects import contents, pdf_pages

AWKWARD = ["<b>x</b>", "{{ 7*7 }}", "$a_b$", "*x*", "=1+1", "../x", "αβγ", "유전자", "L" * 200]


def table(values, name="table.csv", **metadata):
    n, p = values.shape
    frame = pd.DataFrame(values, [f"s{i}" for i in range(n)], [f"m{j}x" for j in range(p)])
    frame.assign(**metadata).rename_axis("id").to_csv(name)
    return name


def noise(n, p, seed=0):
    return np.random.default_rng(seed).normal(size=(n, p))


def arc(n=90):
    time = np.linspace(0, 1, n)
    return np.column_stack([np.cos(4 * time), np.sin(4 * time)]) @ noise(2, 20) + noise(
        n, 20
    ) / 9, time


def test_wine_agrees_with_scikit_learn_and_the_text_says_what_is_true(project):
    wine = load_wine(as_frame=True)
    wine.data.assign(cultivar=wine.target_names[wine.target]).to_csv("wine.csv", index=False)
    project.build("pca", "wine.csv")

    oracle = PCA().fit((wine.data - wine.data.mean()) / wine.data.std())
    assert project.results("pca")["explained_variance"] == pytest.approx(oracle.explained_variance_)
    loadings = pd.read_csv(project.site / "tables/pca/loadings.csv", index_col=0)
    assert loadings.PC1.to_numpy() == pytest.approx(oracle.components_[0])
    text = project.text("pca")
    assert "Three components stand above noise" in text
    assert "PC1 follows cultivar" in text
    assert "all 13 features, centred and scaled to unit variance" in text
    assert "Methods" in text


def test_noise_is_called_noise(project):
    file = table(noise(60, 15, seed=1), batch=list("abc") * 20)
    project.build("pca", file)
    assert "No component stands above noise" in project.text("pca")
    assert project.results("pca")["follows"] == {}
    project.build("trajectory", file)
    assert "no evidence of a trajectory" in project.text("trajectory")


@pytest.mark.parametrize("command", ["pca", "trajectory"])
@pytest.mark.parametrize(
    ("shape", "groups"),
    [((3, 2), None), ((3, 40), "aab"), ((6, 3000), "aaaaab"), ((400, 4), np.arange(400) // 2)],
)
def test_odd_shapes_give_a_sound_report(project, command, shape, groups):
    metadata = {} if groups is None else {"kind": [f"k{group}" for group in groups]}
    project.build(command, table(noise(*shape), **metadata), *["--group", "kind"] * len(metadata))
    assert project.results(command)["n_samples"] == shape[0]
    assert not {"nan", "None", "inf"} & set(project.text(command).split())


def test_an_outlier_is_named_and_kept(project):
    values = noise(50, 2) @ noise(2, 12) + noise(50, 12) / 5
    values[17] += 3 * noise(1, 12, seed=5)[0]
    project.build("pca", table(values))
    assert project.results("pca")["outliers"]["names"] == ["s17"]
    assert ">s17<" in (project.site / "figures/pca/outliers.svg").read_text(encoding="utf-8")
    assert len(pd.read_csv(project.site / "tables/pca/scores.csv")) == 50


def test_a_component_that_follows_the_gaps_is_called_out(project):
    level = np.linspace(-2, 2, 60)[:, None]
    values = level + noise(60, 40) / 2
    project.build("pca", table(np.where(values < -2, np.nan, values)))
    assert "Take care: PC1 goes with the number of gaps" in project.text("pca")


def test_the_site_holds_no_measurement_and_no_unused_metadata_unless_asked(project):
    values = (noise(40, 1) + noise(40, 8, seed=1) + 50).round(6)
    ward = np.random.default_rng(3).permutation(["ward-north", "ward-south"] * 20)
    side = np.where(values.mean(axis=1) > 50, "high", "low")
    file = table(values, name_of=[f"Person {i} Secret" for i in range(40)], ward=ward, side=side)
    project.build("pca", file)
    published = b"".join(contents(project.site).values())
    for private in (b"Secret", b"ward-north", str(values[3, 3]).encode()):
        assert private not in published
    assert "and their side" in project.text("about")

    project.build("pca", file, "--include-data")
    saved = pd.read_csv(project.site / "tables/pca/measurements.csv", index_col=0)
    assert saved.to_numpy() == pytest.approx(values)
    assert "measurements.csv" in project.text("about")


def test_awkward_names_stay_text(project):
    frame = pd.DataFrame(noise(9, 1) + noise(9, 9, seed=1) / 3, AWKWARD, AWKWARD)
    frame.assign(**{"<i>|g": [*AWKWARD[:3]] * 3}).rename_axis("id").to_csv("{{ x }}.csv")
    project.build("pca", "{{ x }}.csv", "--samples", "rows", "--no-handouts", pdf=True)

    page = (project.site / "pca.html").read_text(encoding="utf-8")
    assert "<b>x</b>" not in page
    assert "<i>" not in page
    printed = "".join(pdf_pages(project.site / "report.pdf")).replace(" ", "")
    for name in AWKWARD:
        assert name in project.text("pca")
        assert name.replace(" ", "") in printed or not name.isascii()
    with (project.site / "tables/pca/scores.csv").open(encoding="utf-8") as file:
        assert [row[0] for row in csv.reader(file)][1:] == [n.replace("=", "'=") for n in AWKWARD]


def test_time_and_start_set_the_direction_and_not_the_curve(project):
    values, time = arc()
    file = table(values, day=[f"day {round(100 * t)}" for t in time])
    project.build("trajectory", file, "--time", "day")
    forward = pd.Series(project.results("trajectory")["pseudotime"])
    assert np.corrcoef(forward, time)[0, 1] > 0.99
    assert "lie along a curve" in project.text("trajectory")

    project.build("trajectory", file, "--start", "s89")
    backward = pd.Series(project.results("trajectory")["pseudotime"])
    assert (forward + backward).to_numpy() == pytest.approx(forward.max())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pca", "table.csv", "--group", "stag"], "Did you mean 'stage'?"),
        (["pca", "tabel.csv"], "Did you mean 'table.csv'?"),
        (["pca", "table.csv", "--components", "99"], "--components must be from 2 to 20"),
        (["trajectory", "table.csv", "--time", "stage"], "have no evident order"),
        (["trajectory", "table.csv", "--start", "S12"], "Did you mean 's12'?"),
        (["trajectory", "table.csv", "--df", "1"], "--df must be at least 2"),
        (["line", "table.csv", "--x", "m1"], "Did you mean 'm1x'?"),
    ],
)
def test_a_slip_names_its_mend(project, arguments, message):
    table(arc()[0], stage=np.repeat(["early", "middle", "late"], 30))
    assert message in project.error(*arguments)


def test_line_on_columns_in_unlike_units(project):
    x = noise(80, 1)[:, 0]
    mass = -1000 * x + 400 * noise(80, 1, seed=1)[:, 0]
    pd.DataFrame({"other": x**2, "length": x, "mass": mass}).to_csv("t.csv", index=False)
    project.build("line", "t.csv", "--x", "length", "--y", "mass")
    line = project.results("line")
    assert [line["slope"], line["intercept"]] == pytest.approx(np.polyfit(x, mass, 1))
    assert line["axis_slope"] == pytest.approx(-mass.std() / x.std())
    assert "mass falls with length" in project.text("line")


@pytest.mark.parametrize(
    ("pattern", "sentence"),
    [
        ("photos/p{person}/{photo}.png", "100.0% of held-out images"),
        ("photos/{person}-{photo}.png", "the images have no labels"),
        ("photos/p{person}{photo}/only.png", "only one image a person"),
    ],
)
def test_faces_from_a_folder(project, pattern, sentence):
    random = np.random.default_rng(0)
    for person in range(4):
        look = random.integers(200, size=(12, 10))
        for photo in range(3):
            path = project.write(pattern.format(person=person, photo=photo), b"")
            Image.fromarray((look + random.integers(40, size=look.shape)).astype("uint8")).save(
                path
            )
    project.build("faces", "photos")
    assert sentence in project.text("faces")


@pytest.mark.parametrize(
    ("names", "fraction"), [("Solyc01g{:06}.2", 0), ("contig{}x", 0), ("ENSG{:011}", 0.37)]
)
def test_depth_is_not_pc1_and_a_confound_makes_the_opening(project, names, fraction):
    random, treated = np.random.default_rng(0), np.arange(12) % 2
    levels = random.normal(3, 2, (1500, 1)) + random.normal(0, 0.5, (1500, 1)) * treated
    reads = random.poisson(np.exp(levels) * np.linspace(0.3, 3, 12)) * (1 - fraction or 1)
    samples = [f"s{i}" for i in range(12)]
    pd.DataFrame(reads, map(names.format, range(1500)), samples).to_csv("counts.csv")
    sheet = {"sample": samples, "drug": np.where(treated, "yes", "no"), "batch": treated}
    pd.DataFrame(sheet).to_csv("sheet.csv", index=False)
    project.build("pca", "counts.csv", "--metadata", "sheet.csv")
    assert project.results("pca")["follows"]["PC1"][0]["strength"] > 0.9
    assert "cannot tell their effects apart" in project.text("index")


def test_codes_and_ids_among_numbers_are_not_measurements(project):
    random = np.random.default_rng(0)
    ratings = random.integers(1, 6, (300, 4))
    rows = zip(random.permutation(900)[:300] + 100, ratings, strict=True)
    lines = [f'{key},{",".join(map(str, row))},"{key % 4}"' for key, row in rows]
    project.write("t.csv", "\n".join(['"who","a","b","c","d","diet"', *lines]))
    assert "The measurements are a, b, c and d." in project.build("pca", "t.csv").out
    assert project.results("pca")["scaled"] is False


def test_no_column_marks_the_plots_if_none_explains_anything(project):
    columns = {name: np.random.default_rng(ord(name)).permutation(list("xy") * 40) for name in "ab"}
    project.build("pca", table(noise(80, 1) + noise(80, 6, seed=1), **columns))
    assert project.results("pca")["group"] is None
