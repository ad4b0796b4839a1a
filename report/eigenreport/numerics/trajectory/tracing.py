"""From a cloud of samples and what the user knows to a path, and how far to believe it."""

from dataclasses import dataclass, replace

import numpy as np

from ..curve import PrincipalCurve, PrincipalTree, polyline
from ..curve.threads import one_thread
from ..curve.tree import find_tree
from ..matrices import Array
from .cloud import Cloud, Table
from .curves import stiff_curve
from .direction import Path
from .groups import unrelated_groups
from .hints import Hints, explained, unguided_path, with_hints
from .loops import find_ring
from .ranks import spearman
from .refits import Refits, refit
from .route import Plan, Route
from .verdict import Shape, Verdict, chance_elongation, judge

LEAST_STABILITY = 0.5
_STABLE_GRADIENT = 0.7  # what is asked of an order that the shape of the cloud does not bear out
_ENOUGH_TO_TELL = 40  # among fewer samples, a true curve too may pass for a round cloud
_BENT = 0.12  # the share of the variance that a curve explains beyond a line
_FOLDED = 2 / np.pi  # the distance between its ends over its length, as for a half circle
_SUPPORT = 0.5  # the rank correlation with known times that makes a path of any cloud


@dataclass(frozen=True, eq=False)
class Trajectory:
    """A path through the samples, and the evidence on it.

    Attributes:
        curve: the path as it was fitted; for a tree, the one curve that it is compared with.
        is_guided: whether the known times shaped the path.
        is_evident: whether the cloud's own shape shows it, and not only a gradient or the times.
        groups: how many unrelated groups the samples form, if they do.
        blind: each sample's place as found without its own time, to hold against that time.
        start_share: the share of the samples that come before the start on one curve.
    """

    plan: Plan
    route: Route
    curve: PrincipalCurve
    verdict: Verdict
    refits: Refits
    is_guided: bool
    is_evident: bool
    groups: int | None
    blind: Array
    start_share: float | None

    @property
    def path(self) -> Path:
        return self.route.path


def trace(table: Table, cloud: Cloud, hints: Hints, has_signal: bool) -> Trajectory:
    """`has_signal` says that many features vary together, beyond chance."""
    with one_thread():
        plan, unguided = unguided_path(cloud, hints)
        is_guided = hints.can_guide and plan.can_be_guided
        guiding = hints.time if is_guided else None
        plan, route, start_share = with_hints(cloud, plan, unguided, hints, guiding)
        path = route.path
        refits = refit(table, plan, path, guiding)
        plain = unguided if isinstance(unguided, PrincipalCurve) else stiff_curve(cloud, hints.df)
        verdict = replace(
            judge(cloud.points, plain),
            branched=isinstance(path, PrincipalTree) or _hides_a_fork(cloud, plan, hints),
            explained_by_curve=explained(cloud.points, path),
            stability=refits.stability,
        )
        found = Trajectory(
            plan=plan,
            route=route,
            curve=path if isinstance(path, PrincipalCurve) else plain,
            verdict=verdict,
            refits=refits,
            is_guided=is_guided,
            is_evident=_is_evident(cloud, path, verdict, hints),
            groups=unrelated_groups(cloud.points),
            blind=path.pseudotime if guiding is None else _signed(refits.unseen, path, guiding),
            start_share=start_share,
        )
    return replace(found, verdict=replace(verdict, shape=_shape(found, cloud, hints, has_signal)))


def _signed(positions: Array, path: Path, time: Array) -> Array:
    """Refits run with the times, and so does the path unless a start has turned it round."""
    return positions if spearman(path.pseudotime, time) >= 0 else 1 - positions


def _is_evident(cloud: Cloud, path: Path, verdict: Verdict, hints: Hints) -> bool:
    if isinstance(path, PrincipalTree):
        return path.is_evident
    return verdict.shape != "none" and (
        hints.shape != "cycle" or find_ring(cloud.points).is_evident
    )


def _shape(found: Trajectory, cloud: Cloud, hints: Hints, has_signal: bool) -> Shape:
    if hints.shape == "auto" and not _times_support(found.blind, hints):
        if found.groups:
            return "groups"
        if not _holds(found, has_signal):
            return "none"
    if isinstance(found.path, PrincipalTree):
        return "tree"
    if found.path.closed:
        return "cycle"
    gain = found.verdict.explained_by_curve - found.verdict.explained_by_line
    is_line = found.verdict.shape != "curve" and gain < _BENT and not _is_folded(found.path, cloud)
    return "line" if is_line and hints.shape == "auto" else "curve"


def _is_folded(curve: PrincipalCurve, cloud: Cloud) -> bool:
    """A guide can bend a path that gains nothing by it."""
    vertices = curve.vertices[:, : cloud.points.shape[1]]
    chord = np.linalg.norm(vertices[-1] - vertices[0])
    return bool(chord < _FOLDED * polyline.arc_lengths(vertices)[-1])


def _holds(found: Trajectory, has_signal: bool) -> bool:
    """A stable order needs a shape that shows it, or at least a gradient in many features."""
    verdict, stability = found.verdict, found.refits.stability
    if found.is_evident:
        return stability >= LEAST_STABILITY
    n = len(found.blind)
    is_round = verdict.elongation < chance_elongation(n) and verdict.gain_over_blob <= 0
    return has_signal and stability >= _STABLE_GRADIENT and not (is_round and n >= _ENOUGH_TO_TELL)


def _times_support(positions: Array, hints: Hints) -> bool:
    if hints.time is None:
        return False
    by_chance = 3 / np.sqrt(hints.n_known)
    return bool(abs(spearman(positions, hints.time)) > max(_SUPPORT, by_chance))


def _hides_a_fork(cloud: Cloud, plan: Plan, hints: Hints) -> bool:
    """Whether one curve was asked for where a tree would have been chosen."""
    was_asked = hints.shape == "curve" or plan.form == "classical"
    tree = find_tree(cloud.points) if was_asked and plan.form != "searched" else None
    return tree is not None and tree.is_evident
