"""Public series whose order or shape is known from outside the measurements."""

import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score


def analysed(project, shared, name):
    project.build("trajectory", shared / "series" / f"{name}.csv.gz")
    truth = pd.read_csv(shared / "series" / f"{name}.truth.csv", index_col="id")
    return project.results("trajectory"), truth


@pytest.mark.parametrize(
    ("name", "shape"),
    [("null_same_rna", "none"), ("null_three_lines", "groups"), ("yeast_alpha", "cycle")],
)
def test_shapes(project, shared, name, shape):
    assert analysed(project, shared, name)[0]["verdict"]["shape"] == shape


@pytest.mark.parametrize(
    ("name", "shape"), [("guo", "tree"), ("cellmix_path", "line"), ("treutlein", "curve")]
)
def test_orders(project, shared, name, shape):
    results, truth = analysed(project, shared, name)
    assert results["verdict"]["shape"] in ((shape, "curve") if shape == "line" else (shape,))
    assert abs(pd.Series(results["pseudotime"]).corr(truth.time, method="spearman")) > 0.88


def test_blood_progenitors_part_into_red_and_white_cells(project, shared):
    results, truth = analysed(project, shared, "paul")
    fates = truth.branch.map({"Erythrocyte": "red", "Monocytes": "white", "Neutrophils": "white"})
    fates = fates.dropna()
    assert adjusted_rand_score(fates, pd.Series(results["branch"])[fates.index]) > 0.9
    assert pd.Series(results["pseudotime"]).corr(truth.time, method="spearman") > 0.5
    assert "The fork is a guess from the library sizes" in project.text("trajectory")


def test_the_branches_of_three_mixed_cell_lines_are_the_lines(project, shared):
    results, truth = analysed(project, shared, "cellmix_star")
    outer = truth[truth.time >= 7]
    assert adjusted_rand_score(outer.branch, pd.Series(results["branch"])[outer.index]) > 0.8
