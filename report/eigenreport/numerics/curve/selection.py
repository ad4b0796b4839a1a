"""Choosing the start and the smoothness of a principal curve from the points alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..matrices import Array
from . import likelihood, reduction, routes, starts
from .hastie_stuetzle import Method, Step, alternate

CLASSICAL_DF = 5.0  # also what a curve is charged for when its smoother does not say
DEGREES_OF_FREEDOM = (2.0, 3.5, 5.0, 8.0, 12.0, 18.0, 27.0, 40.0, 60.0)
_CLUSTER_COUNTS = (6, 12, 24, 48, 96)

# Real noise is neither Gaussian nor independent, so with enough points a bolder curve always wins
# a little. Whatever their number, it has to win by this many nats a point: for each factor of e in
# its degrees of freedom, and for jumping where a spanning tree would not.
_MARGIN = 0.15


@dataclass(frozen=True)
class Start:
    """A curve to start from, and how many degrees of freedom it takes to follow it."""

    vertices: Array
    df: float
    handicap: float = 0.0


@dataclass(frozen=True, order=True)
class Trial:
    """Where a few rounds from one start led. The better trial is the lesser."""

    cost: float
    df: float
    step: Step = field(compare=False)


def choose(
    points: Array, start: Array | None, dfs: Sequence[float], method_for: Callable[[float], Method]
) -> tuple[Array, float]:
    """A curve worth polishing, and the best of `dfs` for it. With no `start`, many are tried."""
    sample = points[reduction.thinned(points)]
    axes = reduction.leading_axes(sample)
    scores = sample @ axes
    dfs = [df for df in dfs if df <= len(scores) / 2] or dfs[:1]

    def attempt(start: Start, rounds: int) -> Trial:
        df = min(dfs, key=lambda df: abs(np.log(df / start.df)))
        step = alternate(scores, start.vertices, method_for(df), rounds, tolerance=0.01).last
        cost = likelihood.curve_cost(scores, step, df) + _MARGIN * np.log(df) + start.handicap
        return Trial(cost, df, step)

    if start is None:
        candidates = list(_starts(scores, method_for(dfs[0]).closed))
    else:
        candidates = [Start(start @ axes, df) for df in dfs]
    winner = min(attempt(candidate, rounds=2) for candidate in candidates)
    best = _tune(winner, dfs, lambda vertices, df: attempt(Start(vertices, df), rounds=5))
    return best.step.vertices @ axes.T, best.df


def _tune(trial: Trial, dfs: Sequence[float], refit: Callable[[Array, float], Trial]) -> Trial:
    """Loosen a curve step by step while that pays; if it does not, stiffen it while that does."""
    best = first = refit(trial.step.vertices, trial.df)
    place = dfs.index(trial.df)
    for ladder in (dfs[place + 1 :], dfs[:place][::-1]):
        for df in ladder:
            if (neighbour := refit(best.step.vertices, df)) > best:
                break
            best = neighbour
        if best is not first:
            break
    return best


def _starts(points: Array, closed: bool) -> Iterator[Start]:
    """The classical start; the trunks of spanning trees; and tours, which leave nothing out.

    Strays mislead them all, but a sparse stretch of the curve looks just like strays, so the tours
    are also tried with them.
    """
    core = reduction.without_strays(points)
    classical = starts.principal_ellipse(core) if closed else starts.principal_line(core)
    yield from (Start(classical, df) for df in (2, CLASSICAL_DF))
    for cloud in (core, points) if len(core) < len(points) else (core,):
        for centres in reduction.cluster_centres(cloud, _CLUSTER_COUNTS):
            df = len(centres) ** 0.75  # the finer the centres, the more of their zigzag is noise
            tour = routes.shortest_path(centres, closed)
            if cloud is core and not closed:
                trunk = routes.longest_path(routes.spanning_tree(centres))
                yield Start(centres[trunk], df)
                if len(trunk) == len(centres):
                    continue  # the tour is the same path
            yield Start(centres[tour], df, 0 if closed else _MARGIN)
