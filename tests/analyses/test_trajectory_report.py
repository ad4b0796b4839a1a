"""`trajectory`, on data whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from numpy.random import default_rng

import eigenreport
from shapes import expression, star
from tables import arc, noise, table


def build(project, *arguments):
    """The chapter's values and its words."""
    project.build("trajectory", *arguments)
    return project.results("trajectory"), project.text("trajectory")


def test_a_column_of_times_or_a_start_sets_the_direction_and_not_the_curve(project):
    values, time = arc()
    values[:, :2] = np.outer(time, [5, -5])
    file = table(values, day=[f"day {round(100 * t)}" for t in time])
    results, text = build(project, file)
    forward = pd.Series(results["pseudotime"])
    assert np.corrcoef(forward, time)[0, 1] > 0.99
    assert "m0x" in results["trends"]["rising"]
    assert "m1x" in results["trends"]["falling"]
    assert "lie along a curve" in text
    assert "The fit knows nothing of day" in text

    results, text = build(project, file, "--start", "s89")
    assert (forward + pd.Series(results["pseudotime"])).to_numpy() == pytest.approx(forward.max())
    assert "runs against day" in text
    assert "in the middle of the curve" not in text


def test_times_with_units_and_gaps_guide_the_fit_and_are_cross_validated(project):
    values, time = arc()
    stages = np.repeat(["0h", "30min", "2h", "6h", "24h", "3d"], 15)
    file = table(values, taken=np.where(np.arange(90) % 3, stages, ""))
    results, text = build(project, file, "--time", "taken")
    assert np.corrcoef(list(results["pseudotime"].values()), time)[0, 1] > 0.98
    assert list(results["order"]["means"]) == list(stages[::15])
    assert "cross-validated Spearman" in text
    assert "knows nothing" not in text


def test_with_no_direction_nothing_rises_or_falls(project):
    unrelated = default_rng(0).integers(5, size=90)
    _, text = build(project, table(arc()[0], age=unrelated, day=unrelated))
    assert "Nothing says which end is the start" in text
    assert not {"rise", "rises", "fall", "falls"} & set(
        text.replace(";", " ").replace(".", " ").split()
    )


def test_a_start_in_the_middle_and_a_batch_are_pointed_out(project):
    _, text = build(project, table(arc()[0], plate=np.repeat(list("xyz"), 30)), "--start", "s45")
    assert "lies in the middle of the curve" in text
    assert "The order follows plate" in text


def test_a_tree_names_what_parts_its_branches_and_exports_them(project):
    rng = default_rng(0)
    points, arm, outwards = star(240, rng, (1, 1, 1))
    values = expression(points, rng, 0.3, genes=30)
    values[:, 4] = 5 * points[:, 1]
    values[:, 9] = 5 * points[:, 2]
    results, text = build(project, table(values), "--start", f"s{np.argmax(outwards * (arm == 0))}")

    exported = pd.read_csv(project.site / "tables/trajectory/pseudotime.csv", index_col=0)
    joined = pd.DataFrame({"arm": arm}, [f"s{i}" for i in range(240)]).join(exported)
    assert joined.branch.to_dict() == results["branch"]
    assert joined.pseudotime.to_dict() == pytest.approx(results["pseudotime"])
    names = joined[outwards > 0.5].groupby("arm").branch.first()
    leaders = {side["higher"]: side["names"][0] for side in results["parting"]}
    assert leaders == {names[1]: "m4x", names[2]: "m9x"}
    assert "a tree of three branches" in text


def test_groups_are_offered_no_trajectory(project):
    values = expression(2 * np.eye(3)[np.arange(90) % 3], default_rng(0), 1)
    results, text = build(project, table(values))
    assert results["verdict"]["shape"] == "groups"
    assert len(results["pseudotime"]) == 90
    assert "three separate groups" in text
    assert "pseudotime" not in text.lower()


def test_a_cycle_has_periodic_trends(project):
    angle = 0.41 * np.arange(40)
    values = expression(np.column_stack([np.cos(angle), np.sin(angle)]), default_rng(0), 0.2, 25)
    results, text = build(project, table(values, hours=np.arange(40)), "--time", "hours")
    assert results["verdict"]["shape"] == "cycle"
    assert "go round it 2.5 times" in text
    assert "the leaders peak in the order" in text


def test_an_idle_column_is_not_scaled_up_but_a_telling_one_is(project):
    time = np.linspace(0, 3, 120)
    values = np.column_stack([np.cos(time), np.sin(time), 0 * time]) + noise(120, 3) / 50
    results, _ = build(project, table(values))
    assert not results["scaled"]
    assert abs(np.corrcoef(list(results["pseudotime"].values()), time)[0, 1]) > 0.99
    values[:, 2] = time / 100
    assert build(project, table(values))[0]["scaled"]


def test_cells_on_their_variable_genes_or_on_their_own_embedding(project):
    anndata = pytest.importorskip("anndata")
    rng = default_rng(0)
    time, other = rng.uniform(size=(2, 150))
    rates = np.full((150, 300), 0.3)
    rates[:, :40] = 30 * np.exp(-(((time[:, None] - np.linspace(0, 1, 40)) / 0.3) ** 2))
    own = np.column_stack([np.cos(3 * other), np.sin(3 * other)]) + noise(150, 2) / 50
    rates[0] = 0  # an empty droplet, which is dropped
    cells = anndata.AnnData(rng.poisson(rates).astype("float32"), obsm={"X_own": own})
    cells.write_h5ad("cells.h5ad")

    results, text = build(project, "cells.h5ad", "--variable", "50")
    assert results["n_features"] == 50
    assert "50 most variable" in text
    assert abs(np.corrcoef(list(results["pseudotime"].values()), time[1:])[0, 1]) > 0.98
    results, text = build(project, "cells.h5ad", "--embedding", "X_own")
    assert abs(np.corrcoef(list(results["pseudotime"].values()), other[1:])[0, 1]) > 0.98
    assert "the two coordinates of X_own" in text


def test_the_gene_set_that_follows_the_path_is_found(project):
    values = np.hstack([arc()[0], noise(90, 60, seed=1) / 9])
    lines = {"idle": range(30, 45), "moving": range(12)}
    rows = ("\t".join([name, "", *(f"m{j}x" for j in genes)]) for name, genes in lines.items())
    project.write("sets.gmt", "\n".join(rows))
    results, text = build(project, table(values), "--gene-sets", "sets.gmt")
    assert results["gene_sets"] == {"n_tested": 2, "n_found": 1, "best": "moving"}
    assert "Of two gene sets, one follows the path" in text


def test_a_tree_is_refused_where_nothing_forks(project):
    file = table(np.column_stack([np.linspace(0, 1, 50), np.sin(np.arange(50) / 20)]))
    assert "do not fork" in project.error("trajectory", file, "--shape", "tree")


@pytest.mark.parametrize(("genes", "is_tree"), [(150, True), (1200, False)])
def test_shallow_libraries_midway_make_a_fork_only_in_a_panel(genes, is_tree):
    random = np.random.default_rng(0)
    time = random.random(300)
    rates = np.exp(np.outer(time - 0.5, random.normal(0, 2, genes)) + 4 * abs(time - 0.5)[:, None])
    counts = pd.DataFrame(random.poisson(3 * rates)).add_prefix("gene").add_prefix("c", axis=0)
    report = eigenreport.report(counts, "trajectory", samples="rows", transform="library-size")
    assert (report.values["verdict"]["shape"] == "tree") == is_tree
