"""How far to trust a path: fit it again, from the table onwards, on parts of the samples."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..curve import PrincipalCurve, PrincipalTree
from ..curve.checks import require_room_for_a_curve
from ..curve.hastie_stuetzle import outlier_limit
from ..curve.vectors import squared_norms
from ..matrices import Array
from .cloud import Cloud, Rows, Table
from .curves import remoteness
from .direction import Path, directed
from .ranks import ranks_of, spearman
from .route import Plan, Route, follow, guided

REFITS = 6
MOST_ROWS = 1500  # of a larger table, each refit sees another part of this size
_DRAWS = 8  # for each refit
_PERFECT = 0.999  # an agreement of 1 would outweigh any number of poor ones


@dataclass(frozen=True, eq=False)
class Refits:
    """What the refits made of the samples.

    Attributes:
        agreements: the rank correlation of the whole fit with each of several draws from each
            refit. A draw moves every sample along the path by as much as the samples scatter
            across it, since projection cannot tell that noise from progress.
        unseen: each sample's mean quantile in the refits that saw neither it nor its time. It
            means something only if times guided the refits, and so gave them one direction.
        intervals: n rows of the lowest and the highest rank, for 90%.
    """

    agreements: Array
    unseen: Array
    intervals: NDArray[np.intp]

    @property
    def stability(self) -> float:
        """The mean agreement, on the scale on which Fisher averaged correlations."""
        stretched = np.arctanh(self.agreements.clip(-_PERFECT, _PERFECT))
        return float(max(np.tanh(stretched.mean()), 0))


def refit(table: Table, plan: Plan, path: Path, time: Array | None) -> Refits:
    """`time` is given if it guided the path."""
    n = len(path.pseudotime)
    fitted = ranks_of(path.pseudotime)
    is_loop = isinstance(path, PrincipalCurve) and path.closed
    random = np.random.default_rng(0)
    order = path.pseudotime.argsort(kind="stable")
    agreements, unseen, draws = [], np.zeros(n), []
    for left_out, rows in _parts(order, random):
        positions, noise = _positions(table, plan, rows, time, fitted)
        unseen[left_out] += ranks_of(positions)[left_out] / n * folds_for(n) / REFITS
        if plan.origin is not None:
            positions = abs(positions - positions[plan.origin])
        elif spearman(positions, fitted) < 0:
            positions = -positions
        for _ in range(_DRAWS):
            ranks = np.empty(n)
            ranks[order[random.normal(positions[order], noise).argsort()]] = np.arange(1, n + 1)
            draws.append(_turned(ranks, fitted) if is_loop else ranks)
            agreements.append(_agreement(draws[-1], fitted, is_loop))
    lowest, highest = np.quantile(draws, [0.05, 0.95], axis=0)
    bounds = np.floor(np.minimum(lowest, fitted)), np.ceil(np.maximum(highest, fitted))
    intervals = np.column_stack(bounds).clip(1, n).astype(np.intp)
    return Refits(np.array(agreements), unseen, intervals)


def folds_for(n: int) -> int:
    """Into how many parts the samples are split, each to be left out in turn.

    Leaving out half tells sound orders from lucky ones best, but few samples cannot spare so many.
    """
    return 2 if n >= 40 else 3 if n >= 20 else REFITS


def _parts(order: Rows, random: np.random.Generator) -> Iterator[tuple[Rows, Rows]]:
    """The rows to leave out and those to fit, which do not depend on the order of the file."""
    folds = folds_for(len(order))
    for _ in range(REFITS // folds):
        dealt = random.permutation(order)
        for fold in range(folds):
            yield dealt[fold::folds], np.delete(dealt, np.s_[fold::folds])[:MOST_ROWS]


def _positions(
    table: Table, plan: Plan, rows: Rows, time: Array | None, fitted: Array
) -> tuple[Array, float]:
    """Every sample's place on the path of those rows, and the noise that projection hides."""
    if plan.anchor is not None:
        rows = np.append(plan.anchor, rows[rows != plan.anchor])
    try:
        cloud, scores = table.seen_from(rows)
        require_room_for_a_curve(cloud.points)
        route = Route(follow(cloud, plan), cloud.kept)
    except ValueError:  # too few of the rows differ for any path, which is as unstable as can be
        return np.zeros(table.values.shape[0]), 1.0
    if time is not None and not np.isnan(time[rows]).all():
        route = guided(cloud, plan, route.path, time[rows])
    elif plan.anchor is not None:
        route = guided(cloud, plan, route.path, remoteness(cloud, 0))
    elif isinstance(route.path, PrincipalTree):
        route = replace(route, path=directed(route.path, cloud.points, fitted[rows], None))
    return route.place(scores), _hidden_noise(route, cloud)


def _hidden_noise(route: Route, cloud: Cloud) -> float:
    """The scatter across the path in one direction, as a length along it.

    A guide draws the path out, and with it whatever noise lay along it.
    """
    places, d = route.path.projected, cloud.points.shape[1]
    squares = squared_norms(cloud.points - places[:, :d])
    across = np.minimum(squares, outlier_limit(squares)).mean() / (d - 1)
    variances = places.var(axis=0)
    return float(np.sqrt(across * variances.sum() / (variances[:d].sum() or 1)))


def _agreement(ranks: Array, fitted: Array, is_loop: bool) -> float:
    """Spearman's correlation; on a loop, the mean cosine of the angles between the two ranks."""
    n, errors = len(ranks), ranks - fitted
    if is_loop:
        return float(np.cos(2 * np.pi * errors / n).mean())
    return float(1 - 6 * (errors @ errors) / (n * (n**2 - 1)))


def _turned(ranks: Array, fitted: Array) -> Array:
    """Ranks on a loop, turned and perhaps mirrored to lie within half a turn of those fitted."""
    per_rank = 2 * np.pi / len(ranks)
    offsets = (np.exp(1j * per_rank * (way * ranks - fitted)) for way in (1, -1))
    offset = max(offsets, key=lambda each: abs(each.mean()))
    return fitted + np.angle(offset * offset.mean().conjugate()) / per_rank
