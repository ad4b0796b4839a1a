import numpy as np
import pandas as pd

from eigenreport import Result, pca, plots, principal_curve


def run(context, options):
    genes = pd.read_csv("../data/genes.csv", index_col=0).T
    fit = pca(genes)
    shares, plane = fit.explained_variance_ratio, fit.scores.iloc[:, :2]
    curve = principal_curve(plane, df=5, start="pca")
    numbers = np.arange(len(shares)) + 1

    heat, axes = plots.canvas(3.8)
    heat.colorbar(axes.pcolormesh(genes.index, genes.index, genes.T.corr()))
    total, axes = plots.canvas(3.8)
    axes.bar(numbers, shares.cumsum())
    axes.plot(numbers, shares, color=plots.ORANGE)
    path, axes = plots.score_plot(fit)
    axes.plot(*curve.vertices.T, color=plots.ORANGE)
    plots.label_points(axes, plane, genes.index)
    time, axes = plots.canvas(3.8)
    axes.plot(genes.index, curve.pseudotime, "o")
    top, axes = plots.canvas(3.8)
    for name in fit.components.iloc[0].abs().nlargest(5).index:
        axes.plot(genes[name], label=name)
    plots.legend(axes)

    tables = {
        "var": pd.DataFrame({"PC": numbers, "share": shares, "cumulative": shares.cumsum()}),
        "time": pd.DataFrame({"condition": genes.index, "arc length": curve.pseudotime}),
    }
    return Result({}, tables, {"heat": heat, "cum": total, "curve": path, "time": time, "top": top})
