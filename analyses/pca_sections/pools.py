"""Pooled quality controls: how tight they are, whether they drift, and each feature's RSD."""

import numpy as np
import pandas as pd

from eigenreport import Finding, Result, pca, plots
from eigenreport.model.vocabulary import names_a_run_order
from eigenreport.numerics.grouping import codes
from eigenreport.numerics.matrices import Array, dense
from eigenreport.numerics.passes import rows_of
from eigenreport.numerics.rotation import Adjusted
from eigenreport.preparation.effects import CLEAR

from .study import Study, p_text

USUAL_LIMIT = 0.3  # of a feature's RSD, in untargeted metabolomics
FEWEST_VALUES = 3


def pools(study: Study) -> Result:
    parts, rows = study.parts, study.parts.design.pools.to_numpy()
    if not rows.any():
        return Result({"pools": None})
    scores, rsd = parts.fit.scores, relative_deviations(study)
    order, order_column = run_order(study)
    batch = next(iter(parts.design.batches), None)
    batches = [codes(pd.factorize(parts.design.factors[batch][rows])[0])] if batch else []
    drift = Adjusted(scores[rows], batches).test(order[rows])
    steps = Adjusted(scores[rows]).test(batches[0]) if batches else None
    values = {
        "count": rows.sum(),
        "spread": np.sqrt(
            scores[rows].var(axis=0, ddof=1).sum() / scores[~rows].var(axis=0, ddof=1).sum()
        ),
        "drifts": (drift.p_value or 1) < CLEAR,
        "drift_p": p_text(drift.p_value),
        "order_column": order_column,
        "batch": batch if steps and (steps.p_value or 1) < CLEAR else None,
        "word": parts.word,
        "n_rsd": len(rsd),
        "median_rsd": rsd.median(),
        "n_over_limit": np.sum(rsd > USUAL_LIMIT),
        "limit": USUAL_LIMIT,
    }

    figure, (left, right) = plots.canvas(2.3, 2)
    along = scores @ pca(scores[rows], 1).components[0]
    points = np.column_stack([order, along])
    plots.dots(left, points[~rows], plots.RULE, size=3)
    plots.dots(left, points[rows], plots.ORANGE, "D", size=4.5)
    left.set(xlabel=plots.shorten(order_column or "Place in the table"), ylabel="Score")
    right.hist(100 * rsd.clip(upper=1), np.linspace(0, 100, 26), histtype="stepfilled")
    right.axvline(100 * USUAL_LIMIT, color=plots.MUTED, linestyle=":", linewidth=0.8)
    right.set(xlabel="RSD in the controls (%)", ylabel="Features")
    table = rsd.sort_values(ascending=False).rename("RSD").rename_axis("Name").to_frame()
    finding = Finding("pca.pools", "clear", values, "pools")
    return Result({"pools": values}, {"rsd": table}, {"pools": figure}, findings=[finding])


def relative_deviations(study: Study) -> pd.Series:
    """Standard deviation over mean, of the controls' values as they were read."""
    read, data = study.parts.read, study.parts.data
    rows = read.samples.get_indexer(data.samples[study.parts.design.pools])
    columns = read.features.get_indexer(data.feature_ids)
    values = pd.DataFrame(dense(rows_of(read.values, rows))[:, columns], columns=data.features)
    values = values.where(np.isfinite(data.unfilled[study.parts.design.pools]))
    if data.transform == "none" and read.kind != "other":  # they are logs already
        values = 2.0 ** (-values if read.kind == "ct" else values).clip(upper=100)
    usable = (values.count() >= FEWEST_VALUES) & (values.mean() > 0)
    return (values.std() / values.mean())[usable]


def run_order(study: Study) -> tuple[Array, str | None]:
    """A column called `injection order` or the like, or else the order of the table."""
    for name, column in study.parts.data.metadata.select_dtypes("number").items():
        if names_a_run_order(name) and column.notna().all():
            return column.to_numpy(float), name
    return np.arange(1.0, len(study.parts.data.samples) + 1), None
