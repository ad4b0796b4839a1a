"""Did the experiment work? Which factors show, how strongly, how surely, and where."""

from math import comb
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import betainccinv

from eigenreport import Finding, Result
from eigenreport.numerics.association import correlation, eta_squared
from eigenreport.numerics.matrices import Array
from eigenreport.numerics.rotation import residuals
from eigenreport.preparation.effects import SUGGESTIVE, Effect
from eigenreport.preparation.models import MUCH_MORE
from eigenreport.preparation.roles import interaction

from .study import STRENGTHS, Study, p_text

MOST_LEVELS_NAMED = 6
HOLDS_A_COMPONENT = 0.2
WORTH_A_WORD = 0.03  # of the variance
STEADY = 0.75  # of what the stages explain of a component
MUCH_TO_ASK = 0.25  # of a component; a study that could see less than this is no small one


def effects(study: Study) -> Result:
    of, design = study.effects.of, study.parts.design
    columns = [name for name in of if name in study.parts.data.metadata or name in design.factors]
    values = {
        "effects": {n: {"verdict": of[n].verdict, "p_value": of[n].p_value} for n in columns},
        "clear_below": study.effects.limit,
        "one_in": chance_of_lining_up(study),
        "interaction": interaction(study.effects, study.roles),
        "stand_ins": {n: of[n].stands_in_for for n in columns if of[n].stands_in_for},
        "derived": [name for name in columns if name in design.derived],
        "combinations": {n: of[n].parts for n in columns if of[n].parts},
    }
    table = {
        "Verdict": [of[name].verdict for name in columns],
        "p": [p_text(of[name].p_value).removeprefix("p ").removeprefix("= ") for name in columns],
        "Share": [of[name].share for name in columns],
        "By chance": [of[name].by_chance for name in columns],
        "Given": [", ".join(of[name].given) or None for name in columns],
        "Counted by": [of[name].units for name in columns],
    }
    frame = pd.DataFrame(table, pd.Index(columns, name="Factor")).dropna(axis=1, how="all")
    tables = {"effects": frame} if columns else {}
    return Result(values, tables, findings=answers(study))


def answers(study: Study) -> list[Finding]:
    of, found = study.effects.of, list[Finding]()
    for name in study.roles.leading:
        is_said = any(name in earlier.numbers["rivals"] for earlier in found)
        if of[name].grade != "no evidence" and (of[name].shows or not found) and not is_said:
            effect = of[name]
            numbers = {
                "factor": name,
                "p": p_text(effect.p_value),
                "share": effect.share,
                "whole_share": effect.whole_share if is_much_shared(effect) else None,
                "given": [other for other in effect.given if other != study.roles.block],
                "pairs": study.roles.block if study.roles.block in effect.given else None,
                "is_guessed": name not in study.parts.data.metadata,
                "rivals": effect.rivals,
                "is_block": name == study.roles.block,
            }
            strength = STRENGTHS[effect.grade]
            found.append(Finding("pca.effect", strength, numbers | where(study, name), "scores"))
    main = study.roles.main
    if main and of[main].grade == "no evidence" and not of[main].rivals:
        found.insert(0, nothing_seen(study, main))
    return found


def is_much_shared(effect: Effect) -> bool:
    """Whether to give only the part that the factor adds would belittle it."""
    return effect.whole_share > max(MUCH_MORE * effect.share, effect.share + WORTH_A_WORD)


def chance_of_lining_up(study: Study) -> int | None:
    """In how many ways two small groups could have been drawn. No test can tell those apart."""
    main, block, layout = study.roles.main, study.roles.block, study.layout
    if main is None or layout.count(main) != 2 or not study.effects.of[main].shows:
        return None
    sizes = np.bincount(layout.levels[main] + 1)[1:]
    ways = comb(int(sizes.sum()), int(sizes[0])) // (2 if sizes[0] == sizes[1] else 1)
    ways = 2 ** (layout.count(block) - 1) if block else ways
    return int(ways) if ways < 1 / SUGGESTIVE else None


def holds(study: Study, name: str) -> NDArray[np.bool_]:
    """Which of the components that are shown the factor explains a fair part of."""
    test, shown = study.effects.of[name].seen, study.parts.shown
    return ((test.column_p < SUGGESTIVE) & (test.column_share >= HOLDS_A_COMPONENT))[:shown]


def holding_effects(study: Study) -> set[int]:
    """The components in which a clear effect lies, which noise would not bring about."""
    showing = [name for name, effect in study.effects.of.items() if effect.shows]
    return {int(component) for name in showing for component in np.flatnonzero(holds(study, name))}


def leading_component(study: Study, name: str) -> int:
    explained, held = study.effects.of[name].seen.explained, holds(study, name)
    return int(np.argmax(explained[: len(held)] * (held if held.any() else 1)))


def where(study: Study, name: str) -> dict[str, Any]:
    """The component that holds most of an effect, and how the groups lie along it."""
    layout, effect = study.layout, study.effects.of[name]
    component, known = leading_component(study, name), layout.levels[name] >= 0
    raw = study.effects.models.scores[known, component]
    place = {
        "component": f"PC{component + 1}" if holds(study, name).any() else None,
        "carriers": lone_carriers(study, name, component),
        "is_unsteady": False,
    }
    factor = layout.table[name][known]
    if layout.is_quantity(name):
        r, by_rank = (float(correlation(raw, x.to_numpy())) for x in (factor, factor.rank()))
        by_stage = eta_squared(raw, layout.stages(name)[known]) if name in layout.unsteady else 0
        if by_rank**2 < STEADY * by_stage:
            return place | {"is_unsteady": True}
        return place | {"r": r} | ({} if r**2 >= HOLDS_A_COMPONENT / 2 else {"component": None})
    order, apart = group_order(raw, factor)
    needs_pairs = not apart and study.roles.block in effect.given
    if needs_pairs:
        given = [layout.numbers(other)[known] for other in effect.given]
        order, apart = group_order(residuals(raw[:, None], given)[0][:, 0], factor)
    is_few = len(order) <= MOST_LEVELS_NAMED
    return place | {
        "r": None,
        "order": order if is_few else order[[0, -1]],
        "is_whole_order": is_few,
        "apart": apart,
        "needs_pairs": needs_pairs,
    }


def group_order(scores: Array, factor: pd.Series) -> tuple[pd.Index, bool]:
    """The groups from the lowest mean to the highest, and whether none overlaps the next."""
    spans = pd.Series(scores).groupby(factor.to_numpy()).agg(["mean", "min", "max"])
    spans = spans.sort_values("mean")
    return spans.index, bool(np.all(spans["min"].to_numpy()[1:] > spans["max"].to_numpy()[:-1]))


def lone_carriers(study: Study, name: str, component: int) -> list[str]:
    """The samples that a component rests on, unless they are just most of a larger group."""
    carriers, factor = study.carriers(component), study.parts.design.columns[name]
    group_size = factor.isin(factor[carriers]).sum()
    return [] if len(carriers) < group_size < 2 * len(carriers) else carriers


def nothing_seen(study: Study, name: str) -> Finding:
    """Say what it would have taken: the share of a component at which its F test is clear."""
    effect = study.effects.of[name]
    test, needed = effect.test, None
    if effect.p_value is not None:
        spare = test.total_df - test.factor_df
        needed = betainccinv(test.factor_df / 2, spare / 2, study.effects.limit)
    grades = [other.grade for other in study.effects.of.values()]
    numbers = {
        "factor": name,
        "p": p_text(effect.p_value),
        "is_guessed": name not in study.parts.data.metadata,
        "is_tested": needed is not None,
        "count": study.layout.count(effect.units) if effect.units else len(study.layout.rows),
        "units": effect.units,
        "needed": needed if needed and needed > MUCH_TO_ASK else None,
        "stands_in_for": effect.stands_in_for,
        "is_doubted": any(found.factor == name for found in study.mislabelled.values()),
        "is_alone": len(grades) > 1 and set(grades) == {"no evidence"},
    }
    return Finding("pca.no_effect", "absent", numbers, "scores")
