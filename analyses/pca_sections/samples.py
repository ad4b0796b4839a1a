"""Which samples should be looked at, rerun or relabelled, and why?"""

from typing import Any

import numpy as np
import pandas as pd

from eigenreport import Finding, Result
from eigenreport.numerics.association import associate, correlation
from eigenreport.numerics.matrices import dense
from eigenreport.plots.correlations import sample_map
from eigenreport.preparation.suspects import FEWEST_SAMPLES

from .outliers import outliers
from .study import Study

MOST_IN_MAP = 200
MOST_BARS = 3
MOST_NAMED = 6
MOST_COMPONENTS = 8
DEPTH_THAT_MATTERS = 2  # fold
STRONG_R = 0.5
SHALLOW = 1 / 3
GAPPY = 2
FAILED = ("empty", "mostly_gaps", "seldom_seen", "no_reads")


def samples(study: Study) -> Result:
    table = quality(study)
    is_wide, has_outliers = study.strangeness is not None, "outlier" in study.suspects.values()
    values = {
        "suspects": study.suspects,
        "has_strangeness": is_wide,
        "has_outlier_plot": not is_wide and (has_outliers or study.options.lesson),
        "has_quality_table": is_wide or study.parts.data.depth is not None,
    }
    result = Result(values, {"quality": table}, findings=answers(study, table))
    return result | outliers(study) | correlations(study) | artefacts(study)


def quality(study: Study) -> pd.DataFrame:
    """What is known of each sample's soundness, with the suspects first."""
    data, columns = study.parts.data, dict[str, Any]()
    if data.depth is not None:
        columns["Reads"] = data.depth.round().astype(int)
    if data.transformed.detected is not None:
        columns["Detected"] = data.transformed.detected
    if data.transformed.size is not None:
        columns["Size factor" if data.depth is not None else "Level"] = data.transformed.size
    if data.gaps.any():
        columns["Gaps"] = data.gaps
    if study.strangeness is not None:
        r = np.corrcoef(dense(data.values))
        columns["Best correlation"] = np.where(np.eye(len(data.samples)), -1, r).max(axis=1)
        columns["Strangeness"] = study.strangeness.ratio
    table = pd.DataFrame(columns, data.samples).dropna(axis=1, how="all")
    if study.suspects:
        table["Suspect"] = pd.Series(study.suspects)
    if len(table) > MOST_NAMED * 2 and "Strangeness" in table:
        table = table.sort_values("Strangeness", ascending=False, kind="stable")
    suspects = list(study.suspects)
    return pd.concat([table.loc[suspects], table[~table.index.isin(suspects)]]).rename_axis(
        "Sample"
    )


def answers(study: Study, table: pd.DataFrame) -> list[Finding]:
    found, n = [], len(study.layout.rows)
    if study.copies:
        pairs = list(study.copies.items())
        found.append(
            Finding("pca.copies", "clear", {"pairs": pairs[:MOST_NAMED], "count": len(pairs)})
        )
    if study.mislabelled:
        cases = [{"name": name, **vars(case)} for name, case in study.mislabelled.items()]
        is_swap = len(cases) == 2 and cases[0]["label"] == cases[1]["looks_like"]
        is_swap = is_swap and cases[1]["label"] == cases[0]["looks_like"]
        numbers = {"cases": cases[:MOST_NAMED], "count": len(cases), "is_swap": is_swap}
        found.append(Finding("pca.mislabelled", "clear", numbers, "scores"))
    if names := [name for name, why in study.suspects.items() if why == "outlier"]:
        first = table.loc[names[:MOST_NAMED]]
        numbers = {
            "names": first.index,
            "count": len(names),
            "times": first.Strangeness.min() if "Strangeness" in table else None,
            "are_alike": are_alike(study, names),
            "shallow": first.index[first.Reads < SHALLOW * table.Reads.median()]
            if "Reads" in table
            else [],
            "gappy": first.index[first.Gaps > GAPPY * table.Gaps.median() + MOST_NAMED]
            if "Gaps" in table
            else [],
        }
        figure = "outliers" if study.strangeness is None else "scores"
        found.append(Finding("pca.outliers", "clear", numbers, figure))
    if study.is_ordinary:
        return found
    losses = lost_samples(study)
    numbers = {"too_few": n < FEWEST_SAMPLES, "after_losses": bool(losses)}
    return losses + (found or [Finding("pca.no_suspects", "absent", numbers)])


def lost_samples(study: Study) -> list[Finding]:
    """A sample that failed outright needs a look more than any that is left."""
    dropped = study.parts.data.summary["dropped_samples"]
    names = [name for reason in FAILED for name in dropped.get(reason, ())]
    finding = Finding("pca.lost", "clear", {"names": names, "count": len(names)})
    return [finding] if names and not study.options.lesson else []


def are_alike(study: Study, names: list[str]) -> bool:
    found = study.strangeness
    return found is not None and len(names) > 1 and found.company[names].nunique() == 1


def correlations(study: Study) -> Result:
    data = study.parts.data
    if study.strangeness is None or len(data.samples) > MOST_IN_MAP:
        return Result({"has_sample_map": False})
    r = pd.DataFrame(np.corrcoef(dense(data.values)), data.samples.rename("sample"), data.samples)
    bars = [study.marking(name) for name in study.published if study.layout.is_legible(name)]
    figure = sample_map(r, bars[:MOST_BARS])
    return Result({"has_sample_map": True}, {"sample_correlations": r}, {"sample_map": figure})


def artefacts(study: Study) -> Result:
    """Whether a component merely follows the number of gaps or the depth of sequencing."""
    data, measures = study.parts.data, {}
    # Where gaps mean absence and a factor shows, their number is part of the result.
    shows = any(study.effects.of[name].shows for name in study.roles.leading)
    if data.gaps.nunique() > 1 and not (data.summary["n_filled_low"] and shows):
        measures["gaps"] = data.gaps.to_numpy(float)
    if data.depth is not None and data.depth.max() >= DEPTH_THAT_MATTERS * data.depth.min():
        measures["depth"] = np.log(data.depth.to_numpy())
    scores = study.parts.scores[:, : np.clip(study.n_read, 1, MOST_COMPONENTS)]
    found, findings = {}, []
    for name, measure in measures.items():
        r, p_value = correlation(scores, measure), associate(scores, measure).p_value
        worst = int(np.argmax(np.abs(r)))
        is_clear = abs(r[worst]) >= STRONG_R and p_value[worst] < 0.05 / len(r)
        found[name] = {"component": f"PC{worst + 1}", "r": r[worst], "follows": is_clear}
        if is_clear:
            findings.append(Finding("pca.artefact", "suggestive", found[name] | {"what": name}))
    return Result({"artefacts": found}, findings=findings)
