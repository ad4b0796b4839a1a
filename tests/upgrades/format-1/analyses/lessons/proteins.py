"""What the book's protein chapter adds to the PCA: the design, and the cost of three slips."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from eigenreport import Result, pca
from eigenreport.decomposition import Decomposition
from eigenreport.numerics.association import correlation, eta_squared
from eigenreport.numerics.imputation import fill_group_means

Array = NDArray[np.float64]


def lesson(parts: Decomposition) -> Result:
    values = {"scaling": scaling(parts), "slip": None, "false_alarms": None}
    if (subjects := parts.design.subjects) is not None:
        values["false_alarms"] = false_alarms(parts.scores[:, 0], pd.factorize(subjects)[0])
    if parts.design.group is None:
        return Result(values)
    classes = parts.design.factors[parts.design.group]
    if parts.data.gaps.any():
        values |= class_mean_fills(parts, classes)
    return Result(values, {"design": design_table(parts, classes)})


def design_table(parts: Decomposition, classes: pd.Series) -> pd.DataFrame:
    by_class = parts.design.factors.drop(columns=classes.name).groupby(classes)
    table = by_class.first().loc[:, by_class.nunique().max() == 1]
    if parts.design.subjects is not None:
        table["Mice"] = parts.design.subjects.groupby(classes).nunique()
    return table.assign(Rows=by_class.size())


def scaling(parts: Decomposition) -> dict[str, Any]:
    """PCA with no scaling, and with columns of length one in place of variance one."""
    X = parts.data.values
    centred, spread = X - X.mean(axis=0), X.std(axis=0)
    unscaled, unit_length = pca(X, 1), pca(centred / np.linalg.norm(centred, axis=0), 1)
    return {
        "spread_ratio": spread.max() / spread.min(),
        "widest": parts.data.features[spread.argmax()],
        "widest_contribution": unscaled.contributions[spread.argmax(), 0] / 100,
        "unscaled_share": unscaled.explained_variance_ratio[0],
        "unit_length_share": unit_length.explained_variance_ratio[0],
    }


def class_mean_fills(parts: Decomposition, classes: pd.Series) -> dict[str, Any]:
    """Fill with class means, rightly and with the class picked by column number."""
    X, codes = parts.data.unfilled, pd.factorize(classes)[0]
    missing, right = np.isnan(X), fill_group_means(X, codes)
    picked = np.resize(codes, X.shape[1])  # the class of row j, where that of row i was meant
    means = pd.DataFrame(right).groupby(codes).mean().to_numpy()
    slipped = np.where(missing, means[picked, np.arange(X.shape[1])], X)

    fit, worst = pca(right, scale=parts.data.scaled), missing.sum(axis=0).argmax()
    measured, leading = ~missing[:, worst], fit.scores[:, :5]
    return {
        "slip": {
            "wrong_cells": np.sum(missing & (codes[:, None] != picked)),
            "shares": pca(slipped, 5, parts.data.scaled).explained_variance_ratio,
        },
        "class_means": {
            "shares": fit.explained_variance_ratio[:5],
            "components_for_90": fit.components_for(0.9),
            "eta_squared": {
                name: eta_squared(leading, pd.factorize(factor)[0])
                for name, factor in parts.design.factors.items()
            },
            "leak": {
                "feature": parts.data.features[worst],
                "measured": eta_squared(X[measured, worst], codes[measured]),
                "filled": eta_squared(right[:, worst], codes),
            },
        },
    }


def false_alarms(scores: Array, animals: NDArray[np.intp], trials: int = 1000) -> dict[str, float]:
    """Toss a coin for each animal. How often does a test at 5% find that the coin matters?"""
    coins = np.random.default_rng(0).integers(2, size=(animals.max() + 1, trials))
    animal_means = np.bincount(animals, scores) / np.bincount(animals)

    def rate(groups: NDArray[np.int64], values: Array) -> float:
        r = correlation(groups.astype(float), values)
        return float(np.mean(np.abs(r) > 1.96 / np.sqrt(len(values))))

    return {
        "trials": trials,
        "rows": rate(coins[animals], scores),
        "animals": rate(coins, animal_means),
    }
