"""Which component follows which factor."""

from dataclasses import replace

import numpy as np
import pandas as pd

from eigenreport import Result, plots
from eigenreport.preparation import Design, Evidence
from eigenreport.preparation.design import WEAKEST_TO_FOLLOW
from eigenreport.preparation.effects import SUGGESTIVE

from .effects import HOLDS_A_COMPONENT
from .study import Study

MOST_IN_HEAT_MAP = 8
MOST_FACTORS = 16
FINER_COLUMN = 0.75  # one that only subdivides another must do clearly better to be named first


def by_component(study: Study) -> Result:
    design = study.parts.design
    evidence = in_stages(study).evidence(study.parts.scores[:, :MOST_IN_HEAT_MAP])
    strength, r, follows = evidence.strength, evidence.correlation, followed(study, evidence)
    tested = [name for name in design.factors if name in study.effects.of]
    confounded = study.layout.confounded(tested, study.effects.leaders)
    finer = [pair["first"] for pair in confounded if pair["nested"]]
    merit = strength.mul(np.where(strength.index.isin(finer), FINER_COLUMN, 1), axis=0)
    merit.loc[list(design.derived)] -= 1
    values = {
        "factors": design.factors.columns,
        "numeric_factors": r.index,
        "staged_factors": [name for name in design.factors if name in study.layout.unsteady],
        "confounded": confounded,
        "follows": {
            pc: [
                {
                    "factor": name,
                    "strength": strength[pc][name],
                    "r": r[pc].get(name),
                    "is_weak": strength[pc][name] < HOLDS_A_COMPONENT,
                }
                for name in merit[pc][follows[pc]].sort_values(ascending=False).index
            ]
            for pc in follows.columns[follows.any()]
        },
        "subjects": None,
    }
    if design.subjects is not None:
        values["subjects"] = {
            "count": design.subjects[~design.pools].nunique(),
            "source": design.subject_source,
            "strength": evidence.subject_strength,
        }
    if strength.empty:
        return Result(values)

    rows = strength.index.isin(strength.max(axis=1).nlargest(MOST_FACTORS).index)
    texts = strength.map("{:.2f}".format)
    texts.update(r.map(lambda value: f"r {value:+z.2f}".replace("-", "−")))
    figure = plots.heat_map(strength[rows], texts[rows], bold=follows[rows])
    return Result(values, {"association": strength.rename_axis("factor")}, {"factors": figure})


def in_stages(study: Study) -> Design:
    """The design, with categories for the quantities whose effect a correlation would miss."""
    design, layout = study.parts.design, study.layout
    factors = design.factors.copy()
    for name in layout.unsteady & set(factors):
        stages = pd.Series(layout.stages(name), layout.table.index)
        factors[name] = stages[stages >= 0].astype(str).astype(object)
    return replace(design, factors=factors)


def followed(study: Study, evidence: Evidence) -> pd.DataFrame:
    """Where a clear effect lies: 5% is shared out among the components by their variance."""
    count = evidence.strength.shape[1]
    variances = study.parts.fit.explained_variance[:count]
    follows = evidence.strength >= WEAKEST_TO_FOLLOW
    for name in follows.index:
        effect = study.effects.of.get(name)
        p_values = effect.seen.column_p[:count] if effect and effect.shows else np.ones(count)
        follows.loc[name] &= p_values < SUGGESTIVE * variances / variances.sum()
    return follows
