"""What the components are made of."""

from typing import Any

import numpy as np
import pandas as pd

from eigenreport import Finding, Result, plots

from .effects import holding_effects, leading_component
from .study import Study

MOST_NAMED = 10
DOMINANT = 0.7  # of a component; named features that make up this much are the whole story
BROAD = 0.3
ONE_SIDED = 0.85
NEXT_TO_NONE = 0.25  # of the weight that each feature would have if all had the same
MUCH_FILLED = 0.15


def loadings(study: Study) -> Result:
    parts, fit = study.parts, study.parts.fit
    weights = parts.by_feature(fit.components.T)
    contributions, cos2 = parts.by_feature(fit.contributions), parts.by_feature(fit.cos2)

    bars, panels = plots.canvas(0.75 + 0.16 * min(MOST_NAMED, len(weights)), 2)
    for component, axes in enumerate(panels):
        plots.bars(axes, heaviest(weights.iloc[:, component], MOST_NAMED))
        axes.set(title=plots.axis_title(fit, component), xlabel="Loading")

    arrows = weights.iloc[:, :2] * np.sqrt(fit.explained_variance[:2])
    longest = heaviest(np.hypot(arrows.PC1, arrows.PC2), MOST_NAMED)
    candidates = pd.concat([extremes(weights.PC1, 2), extremes(weights.PC2, 2), longest])
    leading = candidates.index.unique()[:MOST_NAMED]
    measures = {"Loading": weights, "Contribution": contributions / 100, "cos²": cos2}
    table = pd.DataFrame(
        {
            f"{name}, {pc}": of.loc[leading, pc]
            for pc in ("PC1", "PC2")
            for name, of in measures.items()
        }
    )
    biplot = plots.biplot(fit, arrows.loc[leading])
    if len(beside := parts.data.supplementary_samples):
        places = fit.transform(beside.to_numpy())[:, :2]
        plots.dots(biplot.axes[0], places, plots.GREEN, "D", size=5)
        plots.label_points(
            biplot.axes[0], places[:MOST_NAMED], beside.index[:MOST_NAMED], plots.GREEN
        )

    described = [makeup(study, component) for component in described_components(study)]
    return Result(
        {"makeup": described, "all_are_leading": len(leading) == len(weights)},
        {
            "leading": table.sort_values("Loading, PC1", ascending=False).rename_axis("Name"),
            "contributions": contributions,
            "cos2": cos2,
        },
        {"loadings": bars, "biplot": biplot},
        findings=contrasts(study, described),
    )


def described_components(study: Study) -> list[int]:
    """The first two, and the one that shows the main factor."""
    main = study.roles.main
    shows = main is not None and study.effects.of[main].shows
    return sorted({0, 1, leading_component(study, main) if main and shows else 0})


def contrasts(study: Study, described: list[dict[str, Any]]) -> list[Finding]:
    """In an ordinary table, what the components mean is the result."""
    if not study.is_ordinary:
        return []
    return [
        Finding("pca.contrast", "clear", one, "circle") for one in described[: min(study.n_read, 2)]
    ]


def heaviest(weights: pd.Series, count: int) -> pd.Series:
    return weights.iloc[np.argsort(-weights.abs().round(12).to_numpy(), kind="stable")[:count]]


def extremes(weights: pd.Series, count: int) -> pd.Series:
    """The heaviest few of each sign, if they weigh at least half as much as the heaviest of all."""
    heavy = weights[weights.abs() >= weights.abs().max() / 2]
    return pd.concat([heaviest(heavy[heavy > 0], count), heaviest(heavy[heavy < 0], count)])


def makeup(study: Study, component: int) -> dict[str, Any]:
    """A component's main features, and whether it leans on filled cells or on a sample or two."""
    parts, data = study.parts, study.parts.data
    weights = pd.Series(parts.fit.components[component], data.features)
    main, squares = extremes(weights, 3), parts.scores[:, component] ** 2
    filled = np.zeros(len(main))
    if data.gaps.any():
        filled = np.isnan(data.unfilled[:, data.features.get_indexer(main.index)]).mean(axis=0)
    share, share_positive = np.sum(main**2), np.mean(weights > 0)
    share_rising = np.mean(weights > NEXT_TO_NONE / np.sqrt(len(weights)))
    carriers = study.carriers(component)
    return {
        "name": f"PC{component + 1}",
        "positive": main.index[main > 0],
        "negative": main.index[main < 0],
        "share": share,
        "breadth": "narrow" if share > DOMINANT else "broad" if share < BROAD else "between",
        "share_positive": share_positive,
        "is_level": share_rising >= ONE_SIDED and len(weights) > len(main) + 1 and main.min() > 0,
        "much_filled": main.index[filled > MUCH_FILLED],
        "top_sample": {
            "name": data.samples[squares.argmax()],
            "share": squares.max() / squares.sum(),
        },
        "carriers": carriers,
        "carried_share": squares[data.samples.isin(carriers)].sum() / squares.sum(),
        "is_worth_reading": component < study.n_read or component in holding_effects(study),
    }
