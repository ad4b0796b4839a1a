"""Does the conclusion survive other reasonable choices?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from eigenreport import Finding, Result, pca
from eigenreport.numerics.association import correlation
from eigenreport.numerics.imputation import fill_means
from eigenreport.numerics.matrices import Array, dense
from eigenreport.preparation import prepare
from eigenreport.preparation.effects import Verdict
from eigenreport.preparation.models import MOST_COMPONENTS, Models
from eigenreport.preparation.relations import Layout

from .study import Study

MOST_VARIABLE = 500
MOST_CELLS = 2_500_000
MOST_WORK = 500_000_000  # cells times the shorter side, as a PCA costs
ALIKE = 0.9
FEWEST_LEFT = 4


@dataclass(frozen=True)
class Choice:
    """Another way to the PCA. `name` can follow "with"."""

    name: str
    values: Array
    scaled: bool
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    verdicts: dict[str, Verdict]
    agreement: list[float]  # with each of our leading components


def robustness(study: Study) -> Result:
    values = study.parts.data.values
    cells = values.shape[0] * values.shape[1]
    is_dense = isinstance(values, np.ndarray)
    if not is_dense or cells > MOST_CELLS or cells * min(values.shape) > MOST_WORK:
        return Result({"robustness": None})
    factors = [name for name in study.roles.leading if not study.effects.of[name].rivals]
    factors = [name for name in factors if name != study.roles.block]
    compared = min(max(study.n_read, 1), 2)
    found = {choice.name: repeat(study, choice, factors, compared) for choice in choices(study)}
    if not found or not (factors or study.n_read):
        return Result({"robustness": None})

    changes = [
        {"choice": name, "factor": factor, "verdict": verdict}
        for name, outcome in found.items()
        for factor, verdict in outcome.verdicts.items()
        if verdict != study.effects.of[factor].grade
    ]
    moved = [name for name, outcome in found.items() if min(outcome.agreement) < ALIKE]
    numbers = {
        "factors": factors,
        "choices": list(found),
        "changes": changes[:2],
        "moved": moved if study.n_read else [],
        "n_compared": compared,
        "lowest": min(min(outcome.agreement) for outcome in found.values()),
    }
    rows = {
        name: outcome.verdicts | {f"r, PC{k + 1}": r for k, r in enumerate(outcome.agreement)}
        for name, outcome in found.items()
    }
    table = pd.DataFrame.from_dict(rows, "index").rename_axis("With")
    finding = Finding("pca.robustness", "suggestive" if changes else "clear", numbers)
    return Result({"robustness": numbers}, {"robustness": table}, findings=[finding])


def choices(study: Study) -> Iterator[Choice]:
    """Scaled features are not tried unscaled: their units would decide."""
    data, variances = study.parts.data, study.parts.fit.feature_variance
    if (sizes := data.transformed.size) is not None and data.depth is None:
        sign = -1 if data.transformed.method == "ct" else 1
        yield Choice("no evening out", data.values + sign * np.log2(sizes)[:, None], data.scaled)
    elif data.depth is not None and data.transformed.method != "library-size":
        options = replace(study.options, transform="library-size")
        other = prepare(study.parts.read, options, options.supplementary)
        if other.samples.equals(data.samples):
            yield Choice("library-size scaling", dense(other.values), data.scaled)
    elif study.is_ordinary and data.transform == "none" and data.values.min() > 0:
        yield Choice("logged values", np.log2(data.values), data.scaled)
    if not data.scaled:
        yield Choice("scaled features", data.values, True)
    if data.summary["n_filled_low"]:
        edge = (np.nanmax if data.transformed.method == "ct" else np.nanmin)(data.unfilled, axis=0)
        values = np.where(np.isnan(data.unfilled), edge, data.unfilled)
        yield Choice("each feature's faintest value in its gaps", values, data.scaled)
    elif data.gaps.any() and data.summary["impute"] != "mean":
        yield Choice("means in the gaps", fill_means(data.unfilled), data.scaled)
    if len(variances) >= 2 * MOST_VARIABLE and not data.scaled:
        widest = np.argsort(-variances, kind="stable")[:MOST_VARIABLE]
        yield Choice(f"the {MOST_VARIABLE} most variable features", data.values[:, widest], False)
    if 0 < len(study.suspects) <= len(data.samples) - FEWEST_LEFT:
        yield Choice("the suspects left out", data.values, data.scaled, tuple(study.suspects))


def repeat(study: Study, choice: Choice, factors: list[str], compared: int) -> Outcome:
    """The same tests as before, on a new PCA."""
    rows = ~study.parts.data.samples.isin(choice.without)
    values = choice.values[rows]
    fit = pca(values, min(MOST_COMPONENTS, *values.shape), choice.scaled)
    near = fit.scores[:, : compared + 1]
    agreement = [explained(near, ours) for ours in study.parts.scores[rows, :compared].T]

    layout = study.layout
    if choice.without:
        fewer = Layout.of(study.parts.design, [*choice.without, *study.copies])
        layout = replace(fewer, unsteady=layout.unsteady)
    scores = np.zeros((len(rows), fit.n_components))
    scores[rows] = fit.scores
    models, verdicts = Models(layout, scores), {}
    for name in factors:
        effect, p_value = study.effects.of[name], None
        if name in layout.levels:
            given = [other for other in effect.given if other in layout.levels]
            units = effect.units if effect.units in layout.levels else None
            p_value = models.test(name, given, units).p_value
        verdicts[name] = study.effects.grade(p_value)
    return Outcome(verdicts, agreement)


def explained(theirs: Array, ours: Array) -> float:
    """The multiple correlation: components of like variance may turn or change places."""
    return min(float(np.linalg.norm(correlation(theirs, ours))), 1)
