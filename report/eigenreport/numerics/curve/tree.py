"""Principal curves that share their trunk."""

from __future__ import annotations

from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..matrices import Array
from . import arms, forks, polyline, reduction
from .arms import Arm
from .checks import as_points, require_room_for_a_curve
from .fitted import PrincipalCurve, Projection
from .threads import one_thread
from .vectors import squared_norms

TRUNK = "trunk"


@dataclass(frozen=True, eq=False)
class Branch:
    """A stretch of a tree between two of its root, forks and tips.

    Attributes:
        parent: the name of the branch that it leaves; None if it begins at the root.
        start: the pseudotime of its first vertex.
        vertices: the curve, as a polyline that runs away from the root.
    """

    parent: str | None
    start: float
    vertices: Array


@dataclass(frozen=True, eq=False)
class TreeProjection(Projection):
    """Where points fall on a tree. `pseudotime` is the distance along it from the root."""

    branch: NDArray[np.str_]


@dataclass(frozen=True, eq=False, repr=False)
class PrincipalTree(TreeProjection):
    """A fitted tree, and the projection onto it of the points it was fitted to.

    Attributes:
        pseudotime: each point's distance from the root, along the tree.
        branch: the name of each point's branch.
        projected, squared_distances: each point's nearest place on the tree, and how far it is.
        branches: by name: "trunk" if only one leaves the root, and then "A", "B" and so on.
        is_evident: whether the points bear every fork out. A tree can be drawn through anything.
        arms: the branches, without a root.
    """

    branches: dict[str, Branch]
    is_evident: bool
    arms: list[Arm]

    def __repr__(self) -> str:
        return f"<PrincipalTree through {len(self.branch)} points: {', '.join(self.branches)}>"

    @property
    def tips(self) -> int:
        """How many loose ends the tree has. The root may be one of them."""
        return list(arms.degrees(self.arms).values()).count(1)

    def project(self, X: ArrayLike) -> TreeProjection:
        """Place new points on the tree.

        Args:
            X: One row a point, with the columns that the tree was fitted to, in their order.

        Example:
            >>> y = [[k * x, k * y] for x, y in [(0, -2), (-1, 1), (1, 1)] for k in range(30)]
            >>> principal_tree(y, root=29).project([[0, -40]]).branch.tolist()
            ['trunk']
        """
        return _projection(as_points(X, columns=self.projected.shape[1]), self.branches)


def principal_tree(X: ArrayLike, root: int | None = None, tips: int | None = None) -> PrincipalTree:
    """Fit a tree of principal curves, and give each point a branch and a distance from the root.

    The result is deterministic.

    Args:
        X: One row a point. Columns should be in comparable units, and few: the leading components.
        root: The row of an early point; the tree is rooted at the tip or fork nearest to it. By
            default the root is the tip with the fewest points about it, which is a guess.
        tips: How many loose ends, from 3 to 6. By default as many as are evident, and at least 3.

    Raises:
        ValueError: If the points cannot carry such a tree or an option is out of range.

    Example:
        >>> y = [[k * x, k * y] for x, y in [(0, -2), (-1, 1), (1, 1)] for k in range(30)]
        >>> tree = principal_tree(y, root=29)
        >>> {name: branch.parent for name, branch in tree.branches.items()}
        {'trunk': None, 'A': 'trunk', 'B': 'trunk'}
    """
    points = as_points(X)
    require_room_for_a_curve(points)
    if tips not in (None, *range(3, forks.MOST_TIPS + 1)):
        raise ValueError(f"tips must be from 3 to {forks.MOST_TIPS}, not {tips!r}")
    if root is not None and not 0 <= root < len(points):
        raise ValueError(f"root must be a row number from 0 to {len(points) - 1}, not {root}")
    if (tree := find_tree(points, tips)) is None:
        raise ValueError("the points do not fork into so many arms; fit a curve")
    return tree if root is None else rooted_near(points, tree, points[root])


def find_tree(points: Array, tips: int | None = None) -> PrincipalTree | None:
    """The best tree, rooted at its sparsest tip; None if the points do not fork at all."""
    with one_thread():
        unit, centre, radius = reduction.standardised(points)
        if (best := forks.best_tree(unit, tips)) is None:
            return None
        # It was chosen on denoised points, which fall short of the tips.
        fitted = arms.alternate(unit, best.arms, rounds=2)
    return _restored(points, fitted, centre, radius, best.is_evident)


def rooted(points: Array, tree: list[Arm], root: int, is_evident: bool) -> PrincipalTree:
    """The arms as branches that run away from the node `root`."""
    is_tip = arms.degrees(tree)[root] == 1
    names = iter([TRUNK] * is_tip + list(ascii_uppercase))
    branches: dict[str, Branch] = {}
    reached: list[tuple[int, str | None, float]] = [(root, None, 0.0)]
    left = sorted(tree, key=lambda arm: -arm.length)
    for node, parent, distance in reached:
        for arm in [arm for arm in left if node in (arm.first, arm.last)]:
            left.remove(arm)
            outwards, name = arm if arm.first == node else arm.reversed(), next(names)
            branches[name] = Branch(parent, distance, outwards.vertices)
            reached.append((outwards.last, name, distance + arm.length))
    placed = vars(_projection(points, branches))
    return PrincipalTree(**placed, branches=branches, is_evident=is_evident, arms=tree)


def rooted_near(points: Array, tree: PrincipalTree, place: Array) -> PrincipalTree:
    """The same tree, rooted at a tip if `place` is well out on its arm, or else at a fork."""
    nearest, position, _ = arms.project(place[None], [arm.vertices for arm in tree.arms])
    arm, degrees = tree.arms[nearest[0]], arms.degrees(tree.arms)
    pulls = [2 if degrees[node] == 1 else 1 for node in (arm.first, arm.last)]
    is_first = position[0] < arm.length * pulls[0] / sum(pulls)
    return rooted(points, tree.arms, arm.first if is_first else arm.last, tree.is_evident)


def lifted(tree: PrincipalTree, points: Array) -> PrincipalTree:
    """The tree refitted to its own points, which have gained a last coordinate."""
    unit, centre, radius = reduction.standardised(points)
    raised = []
    for arm in tree.arms:
        vertices = (arm.vertices - centre[:-1]) / radius
        nearest = [squared_norms(unit[:, :-1] - vertex).argsort()[:10] for vertex in vertices]
        heights = unit[nearest, -1].mean(axis=1)
        raised.append(replace(arm, vertices=np.column_stack([vertices, heights])))
    with one_thread():
        return _restored(points, arms.alternate(unit, raised), centre, radius, tree.is_evident)


def parted(points: Array, curve: PrincipalCurve, row: int) -> PrincipalTree:
    """A curve as two branches, which leave the place of that row in opposite directions."""
    ends = (0, curve.pseudotime[row]), (curve.pseudotime[row], curve.length)
    before, after = (polyline.between(curve.vertices, *pair) for pair in ends)
    return rooted(points, [Arm(0, 1, before), Arm(1, 2, after)], root=1, is_evident=False)


def _restored(
    points: Array, tree: list[Arm], centre: Array, radius: float, is_evident: bool
) -> PrincipalTree:
    tree = [replace(arm, vertices=centre + radius * arm.vertices) for arm in tree]
    return rooted(points, tree, _sparsest_tip(points, tree), is_evident)


def _projection(points: Array, branches: dict[str, Branch]) -> TreeProjection:
    curves = [branch.vertices for branch in branches.values()]
    centre = np.vstack(curves).mean(axis=0)
    with one_thread():
        nearest, positions, _ = arms.project(points - centre, [curve - centre for curve in curves])
    projected = arms.points_at(curves, nearest, positions)
    starts = np.array([branch.start for branch in branches.values()])
    names = np.array(list(branches))[nearest]
    squares = squared_norms(points - projected)
    return TreeProjection(starts[nearest] + positions, projected, squares, names)


def _sparsest_tip(points: Array, tree: list[Arm]) -> int:
    """Cells multiply and pile up in their fates, so the fewest are caught near the beginning."""
    degrees = arms.degrees(tree)
    tips = {node: place for node, place in arms.nodes(tree).items() if degrees[node] == 1}
    return max(tips, key=lambda node: np.quantile(squared_norms(points - tips[node]), 0.1))
