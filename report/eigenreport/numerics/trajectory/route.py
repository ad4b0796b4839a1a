"""Choosing the kind of path that a cloud calls for, and fitting one of that kind."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..curve import PrincipalTree, principal_curve
from ..curve.tree import find_tree, lifted
from ..matrices import Array
from . import curves, loops
from .cloud import Cloud
from .direction import Path, directed
from .guide import Guide, learn
from .verdict import judge

Form = Literal["classical", "searched", "stiff", "cycle", "tree"]

_THIN = 0.97  # a curve that explains this share of the variance has little noise to thread
_EXACT, _FEWEST_FOR_EXACT = 0.995, 100  # and at this it has none, unless it joins a few dots
_GUIDE_WEIGHT = 2.0  # against all the components together, or a strong nuisance would bend the path


@dataclass(frozen=True)
class Plan:
    """The choices that a refit repeats.

    Attributes:
        form: "classical" starts from the first principal axis, "searched" tries many starts and
            may coil, and "stiff" follows a first order.
        df: the degrees of freedom, if the user has set them.
        tips: of a tree.
        anchor: the row whose distance from each sample guides the path, in place of times.
        origin: the row from which a curve is read both ways, as two branches.
    """

    form: Form
    df: float | None = None
    tips: int | None = None
    anchor: int | None = None
    origin: int | None = None

    @property
    def can_be_guided(self) -> bool:
        return self.form not in ("classical", "cycle")


@dataclass(frozen=True, eq=False)
class Route:
    """A path, and what it takes to place a sample on it.

    A guided path has one more coordinate: the time that `guide` expects of a sample. The guide sees
    the scores and the sample's place on `unguided`, which carries what the unknown samples teach.
    """

    path: Path
    kept: int
    unguided: Path | None = None
    guide: Guide | None = None

    def points(self, scores: Array) -> Array:
        """The samples in the space of the path."""
        points = scores[:, : self.kept]
        if self.guide is None or self.unguided is None:
            return points
        expected = self.guide(_clues(scores, points, self.unguided))
        return np.column_stack([points, _GUIDE_WEIGHT * _spread(self.unguided) * expected])

    def place(self, scores: Array) -> Array:
        return self.path.project(self.points(scores)).pseudotime


def choose(cloud: Cloud, shape: str, df: float | None) -> tuple[Plan, Path]:
    """The plan for the shape that is asked for, or that is evident if that is "auto"; its path."""
    points = cloud.points
    searched = principal_curve(points, df or "auto")
    verdict = judge(points, searched)
    is_one_path = verdict.shape != "none" and not verdict.branched
    is_exact = verdict.explained_by_curve > _EXACT and len(points) >= _FEWEST_FOR_EXACT
    is_clean = is_one_path and (is_exact or curves.is_repeatable(points, searched))
    if loops.ends_meet(searched):
        is_thin = verdict.shape == "curve" and verdict.explained_by_curve > _THIN
        is_loop = is_thin or loops.find_ring(points).is_evident
    else:
        is_loop = not is_clean and loops.find_ring(points).is_evident
    if shape == "cycle" or (shape == "auto" and is_loop):
        return Plan("cycle", df), loops.closed_curve(points, df)
    if shape == "tree" or (shape == "auto" and not is_clean):
        tree = find_tree(points)
        if tree is not None and (tree.is_evident or shape == "tree"):
            return Plan("tree", tips=tree.tips), tree
    if is_clean and verdict.shape == "curve" and verdict.clumps <= 2:
        return Plan("searched", df), searched
    return Plan("stiff", df), curves.stiff_curve(cloud, df)


def follow(cloud: Cloud, plan: Plan) -> Path:
    """Fit a path as planned. Where no tree can be grown, a curve stands in for it."""
    points = cloud.points
    if plan.form in ("classical", "searched"):
        start: Literal["pca", "auto"] = "pca" if plan.form == "classical" else "auto"
        return principal_curve(points, plan.df or "auto", start)
    if plan.form == "cycle":
        return loops.closed_curve(points, plan.df)
    tree = find_tree(points, plan.tips) if plan.form == "tree" else None
    return tree or curves.stiff_curve(cloud, plan.df)


def guided(cloud: Cloud, plan: Plan, unguided: Path, time: Array) -> Route:
    """The path again, in a space where samples of different expected times lie further apart."""
    unguided = directed(unguided, cloud.points, time, None)
    guide = learn(_clues(cloud.scores, cloud.points, unguided), time)
    route = Route(unguided, cloud.kept, unguided, guide)
    points = route.points(cloud.scores)
    if isinstance(unguided, PrincipalTree):
        path: Path = lifted(unguided, points)
    else:
        df = unguided.df if plan.form == "searched" else plan.df
        path = curves.curve_along(points, points[:, -1], df)
    return replace(route, path=directed(path, points, time, None))


def _clues(scores: Array, points: Array, unguided: Path) -> Array:
    known = np.sort(unguided.pseudotime)
    quantile = np.interp(unguided.project(points).pseudotime, known, np.linspace(0, 1, len(known)))
    return np.column_stack([scores, 2 * _spread(unguided) * quantile])


def _spread(path: Path) -> float:
    """The root-mean-square radius of the points that the path was fitted to, near enough."""
    return float(np.sqrt(path.projected.var(axis=0).sum() + path.squared_distances.mean()))
