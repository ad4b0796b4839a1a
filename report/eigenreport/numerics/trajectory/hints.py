"""Fitting a path with what the user knows: a shape, some times, a first sample."""

from dataclasses import dataclass, replace

import numpy as np

from ..centring import Array
from ..curve import PrincipalTree
from ..curve.tree import parted
from ..curve.vectors import squared_norms
from .cloud import Cloud, Rows
from .curves import remoteness
from .direction import Path, directed, share_before
from .route import Plan, Route, choose, follow, guided

FEWEST_TIMES = 6  # fewer cannot test an order, nor guide more than a handful of samples
MIDDLE = (0.25, 0.75)  # of the order
_NEAR_AN_END = 0.15


@dataclass(frozen=True, eq=False)
class Hints:
    """What the user has said.

    Attributes:
        shape: "auto", "curve", "cycle" or "tree".
        is_classical: start from the first principal axis, and use the times for direction alone.
        time: for each sample, with NaN where it is unknown.
        time_guides: whether the times may shape the path, and not only turn it round.
        start: the row of an early sample.
    """

    shape: str = "auto"
    df: float | None = None
    is_classical: bool = False
    time: Array | None = None
    time_guides: bool = False
    start: int | None = None

    def of(self, rows: Rows) -> "Hints":
        """What was said of those rows, which are in order and include the start."""
        time = None if self.time is None else self.time[rows]
        start = None if self.start is None else int(np.searchsorted(rows, self.start))
        return replace(self, time=time, start=start)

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
    if start is None or isinstance(path, PrincipalTree) or path.closed:
        return plan, route, None
    share = share_before(path.pseudotime, start)
    if hints.shape == "tree" and _NEAR_AN_END < share < 1 - _NEAR_AN_END:
        return replace(plan, origin=start), replace(route, path=parted(points, path, start)), share
    if plan.form == "stiff" and guiding is None and share > _NEAR_AN_END:
        # The start contradicts the curve, which in noise may follow something else than time.
        anchored = guided(cloud, plan, path, remoteness(cloud, start))
        return replace(plan, anchor=start), anchored, share
    return plan, route, share


def explained(points: Array, path: Path) -> float:
    residuals = points - path.projected[:, : points.shape[1]]
    return float(1 - squared_norms(residuals).mean() / points.var(axis=0).sum())
