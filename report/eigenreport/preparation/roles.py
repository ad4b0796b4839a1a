"""What each factor is to the experiment, and the model that follows from that."""

import re
from dataclasses import dataclass

import numpy as np

from ..model.vocabulary import names_a_time, words
from ..numerics.grouping import codes, pair_codes
from .effects import MOSTLY_KNOWN, Effects
from .factors import FEWEST_SUBJECTS
from .relations import Layout

BLOCK_WORDS = {"replicate", "rep", "block", "pair"}
TREATMENT_WORDS = {"condition", "dose", "treatment"}
MOST_LEADING = 3
LEAST_LEADING = 0.01  # of the variance; among many samples far less is clear
LEAST_OWN = 0.1  # of what goes with a column; one that has less to itself only echoes others


@dataclass(frozen=True)
class Roles:
    """The result of `assign_roles`.

    Attributes:
        main: the factor that the experiment seems to be about.
        marks: the one to mark the plots by. A mark publishes each sample's value, so of several
            columns that explain nothing none is used.
        leading: `main`, or its parts; then the largest others that are at least suggestive.
        block: the column whose levels pair the samples up across the levels of `main`.
    """

    main: str | None
    marks: str | None
    leading: list[str]
    block: str | None


def assign_roles(effects: Effects, group: str | None, doubted: str | None = None) -> Roles:
    """`group` is the user's choice, and `doubted` a column in which labels seem to be wrong."""
    layout, of = effects.layout, effects.of
    units = _units(effects)
    aside = {*units, *layout.batches, *layout.derived}
    singles = [name for name in of if name not in aside and not of[name].parts]
    singles = _without_twins(singles, effects)
    if not singles and layout.subjects and layout.count(layout.subjects) < FEWEST_SUBJECTS:
        singles = [layout.subjects]  # they may as well be kinds
    blocks = [name for name in effects.leaders if _is_block(name, singles, layout)]

    def merit(name: str) -> tuple[bool, bool, bool, float]:
        effect = of[name]
        shows = effect.shows or name == doubted
        size = _own_size(name, effects) if shows else -(effect.p_value or 1)
        return name not in blocks, shows, layout.is_legible(name), size

    main = group if group in of else max(singles, key=merit, default=None)
    telling = [name for name in of if of[name].shows and name not in units]
    telling.sort(key=lambda name: (not layout.is_legible(name), layout.is_quantity(name)))
    columns = [name for name in of if name != layout.subjects] or list(of)
    if main and (of[main].grade != "no evidence" or main == doubted):
        telling.insert(0, main)
    marks = group or next(iter(telling), columns[0] if len(columns) == 1 else None)
    if main is None:
        return Roles(None, marks, [], None)
    paired = (name for name in of[main].given if name in blocks and layout.pairs_up(name, main))
    return Roles(main, marks, _leading(main, singles, effects), next(paired, None))


def _own_size(name: str, effects: Effects) -> float:
    """Subtypes get no credit for what the types that they divide explain."""
    layout = effects.layout
    coarser = [other for other in effects.of[name].given if layout.within(name, other)]
    return effects.size(name) - max(map(effects.size, coarser), default=0)


def _units(effects: Effects) -> set[str]:
    """The columns that say which samples are repeats, and their other names."""
    layout = effects.layout
    units = {effect.units for effect in effects.of.values()} | {layout.subjects}
    return {n for n in effects.of for u in units if u and (n == u or layout.are_twins(n, u))}


def _is_block(name: str, factors: list[str], layout: Layout) -> bool:
    """By its name, or because it has more levels than a factor and holds each of those once."""
    if name == layout.subjects or _is_called(name, BLOCK_WORDS):
        return True
    if name in layout.batches or names_a_time(name) or _is_called(name, TREATMENT_WORDS):
        return False
    return any(
        layout.count(name) > layout.count(other)
        and layout.pairs_up(name, other)
        and layout.are_balanced(name, other)
        for other in factors[:MOST_LEADING]
        if not _is_called(other, BLOCK_WORDS)
    )


def _is_called(name: str, known: set[str]) -> bool:
    return any(word.removesuffix("s") in known for word in words(name).split())


def _leading(main: str, singles: list[str], effects: Effects) -> list[str]:
    of, layout = effects.of, effects.layout
    others = [name for name in singles if name != main and of[name].grade != "no evidence"]
    others = [name for name in others if not layout.are_twins(name, main)]
    others = [name for name in others if of[name].whole_share >= LEAST_LEADING]
    others = [name for name in others if of[name].share >= LEAST_OWN * of[name].whole_share]
    others.sort(key=lambda name: (not of[name].shows, -round(effects.size(name), 9)))
    is_spelled_out = of[main].shows and any(part in others for part in of[main].parts)
    return (others if is_spelled_out else [main, *others])[:MOST_LEADING]


def _without_twins(names: list[str], effects: Effects) -> list[str]:
    """Of columns that split the samples alike, keep one: in words rather than in numbers."""
    layout, kept = effects.layout, list[str]()
    for name in sorted((n for n in names if n in effects.leaders), key=layout.is_numbered):
        if not any(layout.are_twins(name, o) or layout.are_versions(name, o) for o in kept):
            kept.append(name)
    return [name for name in names if name in kept or name not in effects.leaders]


def interaction(effects: Effects, roles: Roles) -> tuple[str, str] | None:
    """The two leading factors, if the effect of one clearly depends on the other."""
    layout = effects.layout
    names = [name for name in roles.leading if effects.of[name].shows and name != roles.block]
    if len(names) < 2 or any(not layout.is_grouping(n) or effects.of[n].units for n in names[:2]):
        return None
    first, second = names[:2]
    if layout.within(first, second) or layout.within(second, first):
        return None
    cells = pair_codes(codes(layout.levels[first]), codes(layout.levels[second]))
    test = effects.models.adjusted([first, second, *effects.of[first].given]).test(cells)
    return (first, second) if effects.grade(test.p_value) == "clear" else None


def formula_terms(effects: Effects, roles: Roles) -> list[str]:
    """The columns that a model needs and can hold, with the main factor last."""
    if roles.main is None:
        return []
    layout, terms = effects.layout, [roles.main]
    showing = [name for name in effects.leaders if effects.of[name].shows]
    for name in [*effects.of[roles.main].given, *layout.batches[:2], *showing]:
        test = effects.models.test(name, terms)
        is_whole = test.factor_df >= (layout.count(name) - 1 if layout.is_grouping(name) else 1)
        is_whole = is_whole and not any(layout.are_versions(name, term) for term in terms)
        matters = name in (*showing, *layout.batches, roles.block, layout.subjects)
        is_known = np.mean(layout.levels[name] >= 0) >= MOSTLY_KNOWN
        if name not in terms and matters and is_known and is_whole and test.p_value is not None:
            terms.append(name)
    return terms[::-1]


def as_formula(terms: list[str], crossed: tuple[str, str] | None) -> str:
    """In R's notation."""
    quoted = {
        term: term if re.fullmatch(r"[^\W\d_][\w.]*", term) else f"`{term}`" for term in terms
    }
    product = [":".join(quoted[n] for n in crossed)] if crossed and {*crossed} <= {*terms} else []
    return "~ " + " + ".join([*quoted.values(), *product])
