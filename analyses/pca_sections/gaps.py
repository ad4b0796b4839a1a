"""Where values are missing, and how much the way of filling them matters."""

import numpy as np
import pandas as pd

from eigenreport import Finding, Result, plots
from eigenreport.preparation import compare_fills

from .study import Study

UNMOVED, BROADLY_ALIKE = 0.95, 0.8  # correlations between the scores under two fills
MOST_OF_A_GROUP = 0.65
FEW_GAPS = 0.01


def gaps(study: Study) -> Result:
    data, read = study.parts.data, study.parts.read
    if not data.gaps.any() or not isinstance(read.values, np.ndarray):
        return Result({"gaps": None, "only_in": None})
    # The samples that the cleaning dropped are counted too, but not those that were left out.
    lost = [name for names in data.summary["dropped_samples"].values() for name in names]
    cells = np.ix_(read.samples.get_indexer(lost), read.features.get_indexer(data.feature_ids))
    missing = pd.DataFrame(
        np.isnan(np.vstack([data.unfilled, read.values[cells]])), columns=data.features
    )
    by_sample = missing.sum(axis=1).value_counts().sort_index()
    by_feature = missing.sum().sort_values(ascending=False, kind="stable")

    figure, (left, right) = plots.canvas(2.1, 2)
    plots.bars(left, binned(by_sample))
    left.set(title="Samples, by their number of gaps", xlabel="Samples")
    plots.bars(right, by_feature[by_feature > 0].head(8))
    right.set(title="Features with the most gaps", xlabel="Gaps")

    values, table = other_fills(study)
    share = data.gaps.sum() / data.values.size
    values |= {
        "samples_by_count": by_sample,
        "n_samples": missing.any(axis=1).sum(),
        "n_features": missing.any().sum(),
        "worst_feature": {"name": by_feature.index[0], "count": by_feature.iloc[0]},
        "share": share,
        "are_slight": share < FEW_GAPS and values["fill_matters"] == "hardly",
    }
    return Result({"gaps": values}, {"fills": table}, {"gaps": figure}) | only_in_one_group(study)


def other_fills(study: Study) -> tuple[dict[str, object], pd.DataFrame]:
    parts, group = study.parts, study.parts.design.group
    fills = compare_fills(parts.data, parts.design.factors[group] if group else None)
    agreement = fills.filter(regex="^r_").iloc[:, : np.clip(parts.signal.count, 1, 3)]
    table = fills.filter(regex="^(rows|PC)").assign(Agreement=agreement.min(axis=1))
    lowest = agreement[~fills.main].drop("complete rows", errors="ignore").min()
    verdict = (
        "hardly"
        if lowest.min() > UNMOVED
        else "details"
        if lowest.min() > BROADLY_ALIKE
        else "much"
    )
    values = {
        "fills": fills,
        "n_compared": agreement.shape[1],
        "agreement": lowest.min(),
        "least_stable": lowest.idxmin().removeprefix("r_"),
        "fill_matters": verdict,
        "agreement_of_complete_rows": table.Agreement.get("complete rows"),
    }
    return values, table.rename(columns={"rows": "Samples"}).rename_axis("Fill")


def binned(counts: pd.Series, most: int = 8) -> pd.Series:
    """Add up neighbouring counts until there are few enough for a bar each."""
    runs = np.array_split(counts.index.to_numpy(), min(most, len(counts)))
    names = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return pd.Series([counts[run].sum() for run in runs], names)


def only_in_one_group(study: Study) -> Result:
    """The features found in most samples of one group, and in none of any other."""
    data, layout, main = study.parts.data, study.layout, study.roles.main
    is_grouped = main is not None and main in study.published and not layout.is_quantity(main)
    if not (main and is_grouped and data.summary["n_filled_low"]):
        return Result({"only_in": None})
    found = pd.DataFrame(~np.isnan(data.unfilled[layout.rows]), layout.table.index, data.features)
    by_group = found.groupby(layout.table[main])
    counts = by_group.sum()
    is_only = (
        ((counts > 0).sum() == 1) & (by_group.mean().max() > MOST_OF_A_GROUP) & (counts.max() > 1)
    )
    if not is_only.any():
        return Result({"only_in": None})
    groups = counts.idxmax()
    table = pd.DataFrame(
        {"Only in": groups, "Found in": counts.max(), "Of": groups.map(by_group.size())}
    )
    table["Loading, PC1"] = study.parts.fit.components[0]
    level = pd.Series(np.nanmean(data.unfilled, axis=0), data.features)
    level = -level if data.transformed.method == "ct" else level
    order = pd.concat([table["Found in"] / table.Of, level], axis=1)[is_only].sort_values(
        [0, 1], ascending=False
    )
    table = table.loc[order.index].rename_axis("Name")
    values = {
        "count": len(table),
        "word": study.parts.word,
        "by_group": table["Only in"].value_counts(),
    }
    findings = [Finding("pca.only_in", "clear", values)] * study.effects.of[main].shows
    return Result({"only_in": values}, {"only_in": table}, findings=findings)
