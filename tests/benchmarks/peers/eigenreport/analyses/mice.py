import numpy as np
import pandas as pd

from eigenreport import Result, pca, plots


def run(context, options):
    table = pd.read_csv("../data/mice.csv", sep=";", decimal=",")
    raw = table.iloc[:, 1:78]
    gaps = raw.isna().sum(axis=1)
    proteins, classes = raw[gaps < 43], table["class"][gaps < 43]
    fit = pca(proteins.fillna(proteins.groupby(classes).transform("mean")), scale=True)
    shares = fit.explained_variance_ratio

    missing, axes = plots.canvas(3.8)
    plots.bars(axes, raw.isna().sum().nlargest(10))
    scree, axes = plots.canvas(3.8)
    axes.plot(np.arange(len(shares)) + 1, shares, "o-")
    figures = {"na": missing, "scree": scree}
    for i, j in [(1, 2), (1, 3), (2, 3), (1, 70)]:
        figures[f"pc{i}{j}"], _ = plots.score_plot(fit, plots.Marking.by(classes), (i - 1, j - 1))

    tables = {
        "na": gaps.value_counts().sort_index().rename_axis("missing").to_frame("rows"),
        "load": fit.components.iloc[:10].T.rename_axis("protein"),
    }
    return Result({"gappy": (gaps > 0).sum(), "first": shares[0]}, tables, figures)
