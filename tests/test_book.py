"""The book against values computed with R 4.2, princurve 2.1.6 and NumPy."""

import json
import re

import pytest
from pytest import approx

from projects import contents, page_text

CHAPTERS = ["line", "proteins", "faces", "trajectory"]


@pytest.fixture(scope="module")
def results(book):
    return json.loads((book / "results.json").read_text())


def test_every_output_is_there(book, results):
    names = {"index.html", "report.html", "report.pdf", "tables/trajectory/pseudotime.csv"}
    for chapter in CHAPTERS:
        names |= {f"{chapter}.html", f"handouts/{chapter}.pdf", f"tables/{chapter}/scores.csv"}
    assert names <= contents(book).keys()
    assert list(results) == CHAPTERS


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_chapter_keeps_the_contract(book, results, chapter):
    values, text = results[chapter], page_text(book / f"{chapter}.html")
    assert 0 < values["n_samples"] <= values["n_samples_read"]
    assert 0 < values["n_features"] <= values["n_features_read"]
    assert len(values["explained_variance"]) == len(values["explained_variance_ratio"])
    assert sum(values["explained_variance_ratio"]) == approx(1)
    assert "Pitfall" in text
    assert "The code that ran" in text
    prose = re.sub(r"<pre.*?</pre>", "", (book / f"{chapter}.html").read_text("utf-8"), flags=re.S)
    assert not re.search(r"\{\{|\{%|:::|\*\*|@(fig|tbl|eq|sec|cite):|\bNone\b|\bnan\b", prose)
    assert not re.search(r"[a-z)%][.;,][A-Z][a-z]+ ", page_text(book / "index.html") + prose)


def test_line(results):
    line = results["line"]
    assert (line["intercept"], line["slope"]) == approx((0.850851225, 0.401730150), abs=1e-9)
    assert line["axis_slope"] == approx(0.405325906, abs=1e-9)
    assert line["eigenvalues"] == approx(line["variances_by_svd"])
    assert line["noisy"]["axis_slope"] > 1.3 * line["noisy"]["slope"]


def test_faces(results):
    faces = results["faces"]
    assert faces["explained_variance_ratio"][:3] == approx([0.21776926, 0.14368717, 0.08114045])
    assert (faces["components_for_90"], faces["components_for_95"]) == (39, 65)
    expected = {1: 33.014, 6: 23.2225, 20: 17.0226, 50: 11.4794, 80: 7.6054, 150: 1.8782, 199: 0}
    assert {step["k"]: step["rmse"] for step in faces["rebuilds"]} == approx(expected, abs=1e-3)
    right = {"1": 31, "3": 134, "6": 180, "10": 186, "20": 189, "50": 192, "159": 193}
    assert right.items() <= faces["recognition"]["right"].items()
    assert faces["rebuilds"][-1]["held_out_rmse"] > 5
    assert faces["slips"]["uncentred_rmse"] > 5


def test_t_cells(book, results):
    cells = results["trajectory"]
    assert cells["explained_variance_ratio"][:3] == approx(
        [0.3671586, 0.1857454, 0.0993179], abs=1e-7
    )
    assert cells["sum_squares"] <= 1.02 * 22.8068
    assert cells["order"]["spearman"] == approx(0.891, abs=0.005)
    assert cells["order"]["spearman_pc1"] == approx(0.863, abs=0.001)
    text = page_text(book / "trajectory.html")
    assert "hours 2 to 8" in text
    assert "clumps" in text
    assert "lie along a curve" in text


def test_simulated_data_say_so_everywhere(book):
    page = (book / "proteins.html").read_text(encoding="utf-8")
    assert "(simulated)</h1>" in page
    assert "--fetch" in page
    captions = re.findall(r"<figcaption>.*?</figcaption>", page, re.S)
    assert captions
    assert all("Simulated data" in caption for caption in captions)


def test_the_last_page_credits_each_input(book, root):
    import hashlib

    text = page_text(book / "about.html")
    for name in ("strip.csv", "proteins_simulated.csv", "faces.mat", "tcell.csv"):
        assert hashlib.sha256((root / "data" / name).read_bytes()).hexdigest() in text
    assert "Olivetti Research Laboratory" in text
    assert "GPL" in text


def test_no_output_holds_a_local_path(book, root):
    for name, content in contents(book).items():
        assert bytes(root) + b"/" not in content, name
        assert bytes(book.parent) not in content, name


def test_a_second_cold_build_elsewhere_gives_the_same_bytes(book, project, monkeypatch):
    import subprocess
    import sys

    monkeypatch.setenv("EIGENREPORT_DATA", "none")
    project.build("new", "--book", "copy", pdf=True)
    spawned = (
        "import multiprocessing as m, eigenreport.cli as c; m.set_start_method('spawn'); c.main()"
    )
    subprocess.run([sys.executable, "-c", spawned], cwd="copy", check=True, capture_output=True)
    ours, theirs = contents(project.folder / "copy/site"), contents(book)
    assert ours.keys() == theirs.keys()
    assert [name for name in ours if ours[name] != theirs[name]] == []


def test_the_real_studies(studies, project):
    project.build()
    mice, genes = project.results("proteins"), project.results("trajectory")

    assert (mice["n_samples"], mice["n_features"], len(mice["explained_variance"])) == (
        1077,
        77,
        76,
    )
    assert mice["duplicated_features"] == [["ARC_N", "pS6_N"]]
    counts = {"0": 552, "1": 165, "2": 120, "3": 117, "4": 104, "5": 19, "43": 3}
    assert mice["gaps"]["samples_by_count"] == counts
    assert (mice["slip"]["wrong_cells"], mice["n_filled"], mice["subjects"]["count"]) == (
        1057,
        1267,
        72,
    )
    by_means = [mice["gaps"]["fills"]["column means"][f"PC{k}"] for k in range(1, 6)]
    for shares, percents in [
        (mice["class_means"]["shares"], [25.3267, 17.4303, 10.2999, 7.4771, 4.9719]),
        (by_means, [25.3444, 17.0488, 10.3574, 7.5822, 5.1635]),
        (mice["slip"]["shares"], [25.3560, 16.8943, 10.3486, 7.5766, 5.1235]),
    ]:
        assert [100 * share for share in shares] == approx(percents, abs=1e-4)
    assert mice["class_means"]["components_for_90"] == 20
    eta_squared = mice["class_means"]["eta_squared"]
    assert (eta_squared["Behavior"][1], eta_squared["Genotype"][3]) == approx(
        (0.5312, 0.1191), abs=1e-4
    )
    assert mice["follows"]["PC2"][0]["factor"] == "Behavior"
    assert "simulated" not in project.text("proteins").lower()

    assert genes["explained_variance"][:3] == approx([28.7116848, 4.9885988, 3.5726823])
    assert genes["squared"]["values"] == approx([824.3608, 24.8861, 12.7641], abs=1e-4)
    assert genes["sum_squares"] <= 1.02 * 4.82494
    assert genes["order"]["spearman"] == approx(0.953, abs=0.005)
    assert sorted(genes["order"]["means"].values()) == list(genes["order"]["means"].values())
    assert genes["verdict"]["shape"] == "curve"
    assert "93.9% of the variance when it holds 57.6%" in project.text("trajectory")
