import numpy as np
import pandas as pd

from eigenreport import Result, pca, plots

STEPS = [1, 6, 20, 50, 100, 199]


def show(rows, titles):
    images = rows.reshape(-1, 28, 23)
    low, high = images.min(axis=(1, 2), keepdims=True), images.max(axis=(1, 2), keepdims=True)
    return plots.gallery(255 * (images - low) / (high - low), [str(title) for title in titles])


def run(context, options):
    faces = np.loadtxt("../data/faces.csv", delimiter=",")
    fit = pca(faces)
    rebuilt = np.array([fit.inverse_transform(fit.scores[:, :k]) for k in STEPS])
    errors = np.sqrt(np.mean((rebuilt - faces) ** 2, axis=(1, 2)))

    error, axes = plots.canvas(3.8)
    axes.plot(STEPS, errors, "o-")
    figures = {
        "faces": show(faces[:6], range(1, 7)),
        "mean": show(fit.mean, ["mean"]),
        "eigen": show(fit.components[:6], [f"v{i}" for i in range(1, 7)]),
        "rec": show(rebuilt[:, 0], STEPS),
        "err": error,
    }
    return Result({}, {"err": pd.DataFrame({"k": STEPS, "RMSE": errors})}, figures)
