"""Can the batch be told from the biology, and with what model?"""

import numpy as np

from eigenreport import Finding, Result
from eigenreport.preparation.relations import WEAKEST_CONFOUNDING
from eigenreport.preparation.roles import as_formula, formula_terms, interaction

from .batch_plot import batch_plot
from .effects import is_much_shared
from .study import STRENGTHS, Study, p_text


def batches(study: Study) -> Result:
    layout, of, main = study.layout, study.effects.of, study.roles.main
    # One that merely subdivides the main factor is its rival, its replicate or its other name.
    crossing = [name for name in layout.batches if not (main and layout.within(name, main))]
    batch = next((name for name in of if name in crossing), None)
    tangled = next(
        (name for name in (main, *study.roles.leading) if name and of[name].rivals), None
    )

    result = Result({"formula": None, "batch": None, "batch_plot": None})
    if tangled:
        result |= Result(findings=[inseparable(study, tangled)])
        if tangled == main or batch in of[tangled].rivals:
            return result
    terms = formula_terms(study.effects, study.roles)
    if batch:
        result |= judge_batch(study, batch, terms)
    if batch is None or is_allowed_for(study, batch, terms):
        result |= formula(study, terms) | batch_plot(study, batch, terms)
    return result


def is_allowed_for(study: Study, batch: str, terms: list[str]) -> bool:
    """By a term of its own, or by a finer one: donors who each lie in one batch take it out too."""
    is_absorbed = any(study.layout.within(term, batch) for term in terms[:-1])
    return study.roles.main is None or batch in terms or is_absorbed


def inseparable(study: Study, name: str) -> Finding:
    layout, effect = study.layout, study.effects.of[name]
    rival = min(effect.rivals, key=lambda other: other not in layout.batches)
    if layout.within(name, rival) and not layout.within(rival, name):
        name, rival = rival, name
    is_inside = layout.within(rival, name)
    numbers = {
        "factor": name,
        "rival": rival,
        "how": "mostly" if not is_inside else "same" if layout.within(name, rival) else "nested",
        "rival_shows": study.effects.of[rival].shows,
    }
    return Finding("pca.inseparable", "clear", numbers)


def judge_batch(study: Study, batch: str, terms: list[str]) -> Result:
    layout, effect, main = study.layout, study.effects.of[batch], study.roles.main
    is_tangled = main is not None and layout.confounding(batch, main) >= WEAKEST_CONFOUNDING
    groups_held = layout.table.groupby(batch)[main].nunique() if is_tangled else None
    numbers = {
        "name": batch,
        "p": p_text(effect.p_value),
        "share": effect.share,
        "whole_share": effect.whole_share if is_much_shared(effect) else None,
        "main": main,
        "is_tangled": is_tangled,
        "is_estimable": is_allowed_for(study, batch, terms),
        "count": layout.count(batch),
        "n_unmixed": int(np.sum(groups_held == 1)),
    }
    finding = Finding("pca.batch", STRENGTHS[effect.grade], numbers)
    return Result({"batch": numbers}, findings=[finding])


def formula(study: Study, terms: list[str]) -> Result:
    """The model to take to DESeq2 or limma, if it needs more than the main factor."""
    if not terms or study.is_ordinary or study.options.lesson:
        return Result()
    layout, effect = study.layout, study.effects.of[terms[-1]]
    counted_by = (study.effects.of[term].units for term in reversed(terms))
    units = next((name for name in counted_by if name and name not in terms), None)
    if effect.p_value is None or (len(terms) == 1 and units is None):
        return Result()
    if study.are_cells and units is None:
        return Result()
    numbers = {
        "formula": as_formula(terms, interaction(study.effects, study.roles)),
        "are_counts": study.parts.data.depth is not None,
        "units": units,
        "may_average": units is not None and all(layout.within(units, term) for term in terms),
        "coded": [term for term in terms if layout.is_grouping(term) and layout.is_numbered(term)],
        "curved": [t for t in terms if t in layout.unsteady and not layout.is_grouping(t)],
    }
    finding = Finding("pca.formula", "clear", numbers)
    return Result({"formula": numbers["formula"]}, findings=[finding])
