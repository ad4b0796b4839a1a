"""PCA of a table: how many components there are, what they are made of, and what they follow."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from lessons.proteins import lesson

from eigenreport import Context, Result, plots
from eigenreport.decomposition import Decomposition, basics, decompose
from eigenreport.numerics.association import associate, correlation
from eigenreport.numerics.centring import is_sparse
from eigenreport.numerics.outliers import find_outliers
from eigenreport.options import TableOptions
from eigenreport.plots.widgets import score_explorer
from eigenreport.preparation import compare_fills

MOST_NAMED = 12  # features in a figure, or outliers
MOST_FACTORS = 16
MOST_IN_HEAT_MAP = 8


@dataclass(frozen=True, kw_only=True)
class Options(TableOptions):
    lesson: bool = False  # also compute what the book's lesson shows


def run(context: Context, options: Options) -> Result:
    parts = decompose(context, options)
    result = basics(parts, options) | gaps(parts) | score_plots(parts, options.lesson)
    result |= loadings(parts) | factors(parts) | artefacts(parts) | outliers(parts)
    return result | lesson(parts) if options.lesson else result


def gaps(parts: Decomposition) -> Result:
    """Where values are missing, and how much the way of filling them matters."""
    if not parts.data.gaps.any() or is_sparse(parts.read.values):
        return Result({"gaps": None})
    missing = pd.DataFrame(np.isnan(parts.read.values), columns=parts.read.features)
    missing = missing.loc[:, parts.data.features]  # those that were dropped have been named
    by_sample = missing.sum(axis=1).value_counts().sort_index()
    by_feature = missing.sum().sort_values(ascending=False, kind="stable")

    figure, (left, right) = plots.canvas(2.1, 2)
    plots.bars(left, binned(by_sample))
    left.set(title="Samples, by their number of gaps", xlabel="Samples")
    plots.bars(right, by_feature[by_feature > 0].head(8))
    right.set(title="Features with the most gaps", xlabel="Gaps")

    group = parts.design.group
    fills = compare_fills(parts.data, parts.design.factors[group] if group else None)
    agreement = fills.filter(regex="^r_").iloc[:, : np.clip(parts.signal.count, 1, 3)]
    table = fills.filter(regex="^(rows|PC)").assign(Agreement=agreement.min(axis=1))
    others = table.Agreement[~fills.main]
    values = {
        "samples_by_count": by_sample,
        "n_samples": missing.any(axis=1).sum(),
        "n_features": missing.any().sum(),
        "worst_feature": {"name": by_feature.index[0], "count": by_feature.iloc[0]},
        "fills": fills,
        "n_compared": agreement.shape[1],
        "agreement": others.drop("complete rows", errors="ignore").min(),
        "least_stable": agreement[~fills.main]
        .drop("complete rows", errors="ignore")
        .min()
        .idxmin()[2:],
        "agreement_of_complete_rows": others.get("complete rows"),
    }
    table = table.rename(columns={"rows": "Samples"}).rename_axis("Fill")
    return Result({"gaps": values}, {"fills": table}, {"gaps": figure})


def binned(counts: pd.Series, most: int = 8) -> pd.Series:
    """Add up neighbouring counts until there are few enough for a bar each."""
    runs = np.array_split(counts.index, min(most, len(counts)))
    names = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return pd.Series([counts[run].sum() for run in runs], names)


def score_plots(parts: Decomposition, with_far_component: bool) -> Result:
    fit, samples = parts.fit, parts.data.samples
    group = parts.design.most_telling(parts.scores)
    markings = parts.markings(group)
    marking = markings[0] if group else None

    figure, axes = plots.score_plot(fit, marking)
    plots.label_few(axes, fit.scores[:, :2], samples)
    figures = {"scores": figure}
    far = min(70, fit.n_components)
    if with_far_component and far > 2:
        figures["pairs"] = plots.score_panels(fit, marking, [(0, 1), (0, 2), (1, 2), (0, far - 1)])
    elif parts.kept > 2:
        figures["pairs"] = plots.score_panels(fit, marking, [(0, 2), (1, 2)])
    explorer = score_explorer(fit, parts.shown, samples, markings)
    values = {"group": group, "far_component": far, "has_pairs": "pairs" in figures}
    return Result(values, figures=figures, widgets={"scores": explorer})


def loadings(parts: Decomposition) -> Result:
    """What the components are made of."""
    fit = parts.fit
    weights = parts.by_feature(fit.components.T)
    contributions, cos2 = parts.by_feature(fit.contributions), parts.by_feature(fit.cos2)

    bars, panels = plots.canvas(0.75 + 0.16 * min(10, len(weights)), 2)
    for component, axes in enumerate(panels):
        plots.bars(axes, heaviest(weights.iloc[:, component], 10))
        axes.set(title=plots.axis_title(fit, component), xlabel="Loading")

    arrows = weights.iloc[:, :2] * np.sqrt(fit.explained_variance[:2])
    longest = heaviest(np.hypot(arrows.PC1, arrows.PC2), MOST_NAMED)
    candidates = pd.concat([extremes(weights.PC1, 2), extremes(weights.PC2, 2), longest])
    leading = candidates.index.unique()[:10]
    measures = {"Loading": weights, "Contribution": contributions / 100, "cos²": cos2}
    table = pd.DataFrame(
        {
            f"{name}, {pc}": of.loc[leading, pc]
            for pc in ("PC1", "PC2")
            for name, of in measures.items()
        }
    )
    return Result(
        {"makeup": [makeup(parts, component) for component in (0, 1)]},
        {
            "leading": table.sort_values("Loading, PC1", ascending=False).rename_axis("Name"),
            "contributions": contributions,
            "cos2": cos2,
        },
        {"loadings": bars, "biplot": plots.biplot(fit, arrows.loc[leading])},
    )


def heaviest(weights: pd.Series, count: int) -> pd.Series:
    return weights.iloc[np.argsort(-weights.abs().round(12).to_numpy(), kind="stable")[:count]]


def extremes(weights: pd.Series, count: int) -> pd.Series:
    """The heaviest few of each sign, if they weigh at least half as much as the heaviest of all."""
    heavy = weights[weights.abs() >= weights.abs().max() / 2]
    return pd.concat([heaviest(heavy[heavy > 0], count), heaviest(heavy[heavy < 0], count)])


def makeup(parts: Decomposition, component: int) -> dict[str, Any]:
    """A component's main features, and whether it leans on filled cells or on a single sample."""
    data = parts.data
    weights = pd.Series(parts.fit.components[component], data.features)
    main, squares = extremes(weights, 3), parts.scores[:, component] ** 2
    filled = np.zeros(len(main))
    if data.gaps.any():
        filled = np.isnan(data.unfilled[:, data.features.get_indexer(main.index)]).mean(axis=0)
    return {
        "positive": main.index[main > 0],
        "negative": main.index[main < 0],
        "share": np.sum(main**2),
        "share_positive": np.mean(weights > 0),
        "much_filled": main.index[filled > 0.15],
        "top_sample": {
            "name": data.samples[squares.argmax()],
            "share": squares.max() / squares.sum(),
        },
    }


def factors(parts: Decomposition) -> Result:
    """Which column of the metadata each component follows."""
    design = parts.design
    evidence = design.evidence(parts.scores[:, :MOST_IN_HEAT_MAP])
    strength, follows, r = evidence.strength, evidence.follows, evidence.correlation
    # A column that only subdivides another must do clearly better, to be named before it.
    finer = [pair["first"] for pair in design.confounded if pair["nested"]]
    merit = strength.mul(np.where(strength.index.isin(finer), 0.75, 1), axis=0)
    values = {
        "factors": design.factors.columns,
        "numeric_factors": r.index,
        "confounded": design.confounded,
        "follows": {
            pc: [
                {"factor": name, "strength": strength[pc][name], "r": r[pc].get(name)}
                for name in merit[pc][follows[pc]].sort_values(ascending=False).index
            ]
            for pc in follows.columns[follows.any()]
        },
        "subjects": None,
    }
    if design.subjects is not None:
        count, source = design.subjects.nunique(), design.subject_source
        values["subjects"] = {
            "count": count,
            "source": source,
            "strength": evidence.subject_strength,
        }
    if strength.empty:
        return Result(values)

    rows = strength.index.isin(strength.max(axis=1).nlargest(MOST_FACTORS).index)
    texts = strength.map("{:.2f}".format)
    texts.update(r.map(lambda value: f"r {value:+z.2f}".replace("-", "−")))
    figure = plots.heat_map(strength[rows], texts[rows], bold=follows[rows])
    return Result(values, {"association": strength.rename_axis("factor")}, {"factors": figure})


def artefacts(parts: Decomposition) -> Result:
    """Whether a component merely follows the number of gaps or the depth of sequencing."""
    depth = parts.data.depth
    suspects = {"gaps": parts.data.gaps, "depth": None if depth is None else np.log(depth)}
    scores, found = parts.scores[:, : min(parts.kept, MOST_IN_HEAT_MAP)], {}
    for name, suspect in suspects.items():
        if suspect is not None and suspect.nunique() > 1:
            x = suspect.to_numpy(float)
            r, p_value = correlation(scores, x), associate(scores, x).p_value
            worst = int(np.argmax(np.abs(r)))
            is_clear = abs(r[worst]) >= 0.5 and p_value[worst] < 0.05 / len(r)
            found[name] = {"component": f"PC{worst + 1}", "r": r[worst], "follows": is_clear}
    return Result({"artefacts": found})


def outliers(parts: Decomposition) -> Result:
    """Samples far out along the components, or far from them. They are named, and they stay."""
    k = min(parts.kept, parts.fit.n_components - 1)
    found = find_outliers(parts.data.values, parts.fit, k)
    cutoffs = np.array([found.score_cutoff, found.orthogonal_cutoff])
    distances = {
        "Score distance": found.score_distance,
        "Orthogonal distance": found.orthogonal_distance,
    }
    table = pd.DataFrame(distances, parts.data.samples.rename("Sample"))
    order = np.argsort(-(table / cutoffs).max(axis=1).to_numpy(), kind="stable")
    table, flagged = table.iloc[order], found.flagged[order]

    figure, axes = plots.canvas(2.7)
    plots.dots(axes, table[~flagged])
    plots.dots(axes, table[flagged], plots.ORANGE, "D", size=5)
    axes.axvline(cutoffs[0], color=plots.MUTED, linestyle=":", linewidth=0.8)
    axes.axhline(cutoffs[1], color=plots.MUTED, linestyle=":", linewidth=0.8)
    reach = 1.15 * np.maximum(table.max().to_numpy(), cutoffs)
    axes.set(
        xlabel="Score distance",
        xlim=(0, reach[0]),
        ylabel="Orthogonal distance",
        ylim=(0, reach[1]),
    )
    named = table[flagged].head(MOST_NAMED)
    plots.label_points(axes, named, named.index)

    values = {"names": table.index[flagged], "n_components": k, "cutoffs": cutoffs}
    subjects = parts.design.subjects
    values["by_subject"] = {} if subjects is None else subjects[found.flagged].value_counts()
    return Result(
        {"outliers": values}, {"outliers": table.assign(Outlier=flagged)}, {"outliers": figure}
    )
