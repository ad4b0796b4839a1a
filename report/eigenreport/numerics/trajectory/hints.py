"""Fitting a path with what the user knows: a shape, some times, a first sample."""

from dataclasses import dataclass, replace

import numpy as np

from ..curve import PrincipalCurve, PrincipalTree
from ..curve.tree import parted
from ..curve.vectors import squared_norms
from ..matrices import Array
from .cloud import Cloud, Rows
from .curves import remoteness
from .direction import Path, directed, share_before
from .route import Plan, Route, choose, follow, guided
from .trough import trough

FEWEST_TIMES = 6  # fewer cannot test an order, nor guide more than a handful of samples
MIDDLE = (0.25, 0.75)  # of the order
_NEAR_AN_END = 0.15


@dataclass(frozen=True, eq=False)
class Hints:
    """What is known besides the samples' places.

    Attributes:
        shape: "auto", "curve", "cycle" or "tree".
        is_classical: start from the first principal axis, and use the times for direction alone.
        time: for each sample, with NaN where it is unknown.
        time_guides: whether the times may shape the path, and not only turn it round.
        start: the row of an early sample.
        depth: each sample's library size, if the values were counts of a panel of genes.
    """

    shape: str = "auto"
    df: float | None = None
    is_classical: bool = False
    time: Array | None = None
    time_guides: bool = False
    start: int | None = None
    depth: Array | None = None

    def of(self, rows: Rows) -> "Hints":
        """What was said of those rows, which are in order and include the start."""
        time = None if self.time is None else self.time[rows]
        start = None if self.start is None else int(np.searchsorted(rows, self.start))
        depth = None if self.depth is None else self.depth[rows]
        return replace(self, time=time, start=start, depth=depth)

    @property
    def n_known(self) -> int:
        return 0 if self.time is None else int(np.count_nonzero(~np.isnan(self.time)))

    @property
    def can_guide(self) -> bool:
        if self.time is None or not self.time_guides:
            return False
        return self.n_known >= max(min(FEWEST_TIMES, len(self.time) / 3), 3)


def unguided_path(cloud: Cloud, hints: Hints) -> tuple[Plan, Path]:
    if hints.is_classical and hints.shape in ("auto", "curve"):
        plan = Plan("classical", hints.df)
        return plan, follow(cloud, plan)
    plan, path = choose(cloud, hints.shape, hints.df)
    if isinstance(path, PrincipalTree) and not path.is_evident and hints.start is not None:
        # A fork whose trunk is too short to see is a curve with the start in its middle.
        curve_plan, curve = choose(cloud, "curve", hints.df)
        if MIDDLE[0] < share_before(curve.pseudotime, hints.start) < MIDDLE[1]:
            return curve_plan, curve
    return plan, path


def with_hints(
    cloud: Cloud, plan: Plan, unguided: Path, hints: Hints, guiding: Array | None
) -> tuple[Plan, Route, float | None]:
    """The path as times and start shape and turn it, and the share of samples before the start."""
    route = (
        Route(unguided, cloud.kept) if guiding is None else guided(cloud, plan, unguided, guiding)
    )
    points, start = route.points(cloud.scores), hints.start
    path = directed(route.path, points, hints.time, start)
    route = replace(route, path=path)
    if isinstance(path, PrincipalTree) or path.closed:
        return plan, route, None
    share = None if start is None else share_before(path.pseudotime, start)
    if (origin := _parting_place(plan, path, hints)) is not None:
        fork = parted(points, path, origin)
        return replace(plan, origin=origin), replace(route, path=fork), share
    if start is None or share is None:
        return plan, route, None
    if plan.form == "stiff" and guiding is None and share > _NEAR_AN_END:
        # The start contradicts the curve, which in noise may follow something else than time.
        anchored = guided(cloud, plan, path, remoteness(cloud, start))
        return replace(plan, anchor=start), anchored, share
    return plan, route, share


def _parting_place(plan: Plan, curve: PrincipalCurve, hints: Hints) -> int | None:
    """The row from which the curve is to be read both ways, as a fork with no trunk."""
    start = hints.start
    if start is not None and share_before(curve.pseudotime, start) <= _NEAR_AN_END:
        return None
    if start is not None and hints.shape == "tree":
        return start
    is_free = hints.shape != "curve" and plan.form != "classical" and hints.time is None
    lowest = trough(curve.pseudotime, hints.depth) if is_free and hints.depth is not None else None
    return lowest if start is None or lowest is None else start


def explained(points: Array, path: Path) -> float:
    residuals = points - path.projected[:, : points.shape[1]]
    return float(1 - squared_norms(residuals).mean() / points.var(axis=0).sum())
