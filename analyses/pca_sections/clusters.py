"""Clusters that the metadata do not already account for, and what sets each apart."""

from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from eigenreport import Finding, Result, plots
from eigenreport.numerics.association import confounding
from eigenreport.numerics.clusters import find_clusters
from eigenreport.numerics.matrices import Array
from eigenreport.numerics.moments import group_sums

from .loadings import heaviest
from .study import Study

MOST_COMPONENTS = 10
RELATED, SAME_GROUPS = 0.4, 0.7
FAR_FROM_AVERAGE = 0.5  # standard deviations
NAMED = 3


def clusters(study: Study) -> Result:
    parts, count = study.parts, min(study.n_read, MOST_COMPONENTS)
    rows = ~parts.design.pools.to_numpy() & ~parts.data.samples.isin(list(study.suspects))
    labels = find_clusters(parts.fit.scores[rows, :count]) if count and rows.sum() > 5 else None
    if labels is None or study.options.lesson or study.mislabelled:
        return Result({"clusters": None})
    cluster = pd.Series(labels + 1, parts.data.samples[rows], name="Cluster")
    ties = ties_to_factors(study, cluster)
    if max(ties.values(), default=0) >= RELATED and not study.is_ordinary:
        return Result({"clusters": None})
    matches = [name for name, strength in ties.items() if strength >= SAME_GROUPS]

    cluster = cluster.reindex(parts.data.samples).astype("Int64")
    members = cluster.fillna(0).to_numpy(int) == np.arange(1, cluster.max() + 1)[:, None]
    means = group_sums(parts.data.values, csr_array(members.T, dtype=float))
    means /= members.sum(axis=1, keepdims=True)
    described = pd.DataFrame(map(partial(describe, study), members, means))
    described.index = pd.RangeIndex(1, len(described) + 1, name="Cluster")
    values = {"count": len(described), "matches": matches, "n_components": count}
    values["has_factors"] = bool(study.effects.of)
    tables = {"clusters": described, "cluster_members": cluster.rename_axis("Sample").to_frame()}
    marking = plots.Marking.by(cluster.astype("string").astype(object), "suspects and controls")
    return Result(
        {"clusters": values},
        tables,
        {} if matches else {"clusters": plots.score_plot(parts.fit, marking, height=3)[0]},
        findings=[Finding("pca.clusters", "clear", values, None if matches else "clusters")],
    )


def ties_to_factors(study: Study, cluster: pd.Series) -> dict[str, float]:
    """How closely the clusters follow each factor that shows, from 0 to 1."""
    layout = study.layout
    found = cluster.reindex(layout.table.index)
    known, codes = found.notna().to_numpy(), found.dropna().to_numpy(np.intp)
    showing = [name for name in study.published if study.effects.of[name].shows]
    return {name: confounding(codes, layout.numbers(name)[known]) for name in showing}


def describe(study: Study, rows: NDArray[np.bool_], means: Array) -> dict[str, object]:
    """The features whose means lie furthest from the table's, and the most central sample."""
    data, fit = study.parts.data, study.parts.fit
    spread = np.where(fit.feature_variance > 0, np.sqrt(fit.feature_variance) * fit.scale, np.inf)
    excess = pd.Series((means - fit.mean) / spread, data.features)
    scores = fit.scores[rows, : study.n_read]
    central = np.argmin(np.sum((scores - scores.mean(axis=0)) ** 2, axis=1))
    high, low = excess[excess > FAR_FROM_AVERAGE], excess[excess < -FAR_FROM_AVERAGE]
    return {
        "Samples": int(rows.sum()),
        "Typical": data.samples[rows][central],
        "High in": ", ".join(heaviest(high, NAMED).index) or None,
        "Low in": ", ".join(heaviest(low, NAMED).index) or None,
    }
