"""Which way a path runs: away from a first sample, or with the known times."""

from typing import TypeAlias

from ..curve import PrincipalCurve, PrincipalTree, arms
from ..curve.tree import rooted, rooted_near
from ..matrices import Array
from . import loops
from .ranks import orient, ranks_of, spearman

Path: TypeAlias = PrincipalCurve | PrincipalTree


def directed(path: Path, points: Array, time: Array | None, start: int | None) -> Path:
    """`start` is a row of the points, and wins over `time`. With neither, the way is arbitrary."""
    if isinstance(path, PrincipalTree):
        if start is not None:
            return rooted_near(points, path, points[start])
        if time is None:
            return path
        trees = (
            rooted(points, path.arms, node, path.is_evident) for node in arms.degrees(path.arms)
        )
        return max(trees, key=lambda tree: spearman(tree.pseudotime, time))
    if path.closed and time is not None:
        path = path.reversed() if loops.turns(path, time) < 0 else path
        return loops.cut_by(path, time) if start is None else loops.cut(path, points, start)
    if path.closed:
        path = loops.cut(path, points, start)
    return orient(path, time=time, start=start)


def share_before(pseudotime: Array, row: int) -> float:
    """The share of the other samples that come before that one."""
    return float(ranks_of(pseudotime)[row] - 1) / (len(pseudotime) - 1)
