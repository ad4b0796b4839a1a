"""Whether the points bear a fitted curve out.

A principal curve can be drawn through anything. The verdict asks whether it describes the points
better than a straight line and than one Gaussian blob do, on the scale of `likelihood`.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..curve import PrincipalCurve, likelihood, polyline, reduction, starts
from ..curve.hastie_stuetzle import Step
from ..curve.selection import CLASSICAL_DF
from ..curve.threads import one_thread
from ..curve.vectors import principal_axes
from ..matrices import Array
from . import branching, gaps

Shape = Literal["curve", "line", "tree", "cycle", "groups", "none"]

_CLEAR_GAIN = 0.25  # by this much one description must beat another to be called the better
_SLENDER = 6.0  # a cloud this many times longer than wide is a line, whatever its profile
_OBLONG = 2.0  # one this long is a line if its profile from end to end is not a Gaussian's


@dataclass(frozen=True)
class Verdict:
    """The shape of a cloud of points, and the evidence for it.

    A gain is a log-likelihood ratio per sample, less a price for the curve's freedom to bend. A
    gain of g is worth as much as making the scatter about the curve e^g times narrower.
    """

    shape: Shape
    clumps: int  # groups with gaps between them along the curve; 1 when there are no gaps
    branched: bool  # whether the points fork, so that no single path orders them all
    explained_by_curve: float  # share of the points' variance
    explained_by_line: float  # the same for the first principal axis
    gain_over_blob: float  # of the curve over one Gaussian
    gain_over_line: float  # of the curve over the first principal axis
    elongation: float  # standard deviation along the first principal axis over that on the second
    stability: float | None = None  # from 0 to 1; only a report, which has the table, can say


def judge(points: ArrayLike, curve: PrincipalCurve) -> Verdict:
    """Say what shape the points have to which `curve` was fitted.

    - "curve": the curve clearly beats both a straight line and one Gaussian.
    - "line": it does not, but the cloud is slender, or oblong with a profile unlike a Gaussian's.
    - "none": neither; or there are just two or three round clumps, which always lie on some curve.

    The gains, clumps and branch are measured on at most 1,000 of the points, without strays.

    Args:
        points: The points that the curve was fitted to.
        curve: That curve.

    Example:
        >>> from eigenreport import principal_curve
        >>> points = [[x, x**2 / 10] for x in range(-20, 21)]
        >>> judge(points, principal_curve(points)).shape
        'curve'
    """
    with one_thread():
        unit, vertices, radius = curve.standardised(points)
        scores, vertices = _reduced(unit, vertices)
        blob = likelihood.blob_cost(scores)
        line = _cost(scores, starts.principal_line(scores), df=2)
        fitted = _cost(scores, vertices, CLASSICAL_DF if np.isnan(curve.df) else curve.df)
        trunk = branching.trunk_if_branched(scores, min(fitted, blob - _CLEAR_GAIN))
        # A curve through a fork has to jump, and its jump is no gap in the points.
        clumps = _clumps(scores, vertices if trunk is None else trunk)
        along_axis, elongation = _profile(unit)
        return Verdict(
            shape=_shape(scores, clumps, gain=min(blob, line) - fitted),
            clumps=len(clumps),
            branched=trunk is not None,
            explained_by_curve=1 - curve.sum_squares / (len(unit) * radius**2),
            explained_by_line=float(along_axis.var()),
            gain_over_blob=blob - fitted,
            gain_over_line=line - fitted,
            elongation=elongation,
        )


def _shape(points: Array, clumps: list[Array], gain: float) -> Shape:
    if len(clumps) in (2, 3) and all(_is_round_blob(clump) for clump in clumps):
        return "none"
    if gain > _CLEAR_GAIN:
        return "curve"
    along_axis, elongation = _profile(points)
    needed = _SLENDER if likelihood.looks_gaussian(along_axis) else _OBLONG
    return "line" if elongation > max(needed, chance_elongation(len(points))) else "none"


def _is_round_blob(points: Array) -> bool:
    along_axis, elongation = _profile(points)
    is_round = elongation < 1.5 * chance_elongation(len(points))
    return is_round and likelihood.looks_gaussian(along_axis)


def chance_elongation(n: int) -> float:
    """How elongated n points from a round Gaussian in a plane look, one time in a hundred."""
    # Their sphericity, 2ab / (a² + b²) for axes a and b, falls below s with chance s^(n − 2).
    sphericity = 0.01 ** (1 / max(n - 2, 1))
    return float((1 + np.sqrt(1 - sphericity**2)) / sphericity)


def _reduced(points: Array, vertices: Array) -> tuple[Array, Array]:
    """A sample of the points without strays, and the curve, on the sample's leading axes."""
    sample = reduction.without_strays(points[reduction.thinned(points)])
    centre = sample.mean(axis=0)
    axes = reduction.leading_axes(sample - centre)
    return (sample - centre) @ axes, (vertices - centre) @ axes


def _cost(points: Array, vertices: Array, df: float) -> float:
    return likelihood.curve_cost(points, Step(vertices, *polyline.project(points, vertices)), df)


def _clumps(points: Array, vertices: Array) -> list[Array]:
    positions, _ = polyline.project(points, vertices)
    residuals = (points - polyline.points_at(vertices, positions))[positions.argsort()]
    # From one neighbour to the next, so that a curve which misses a clump does not count as noise.
    noise = likelihood.width(np.diff(residuals, axis=0)) / np.sqrt(2)
    return [points[rows] for rows in gaps.clumps(positions, resolution=2 * noise)]


def _profile(points: Array) -> tuple[Array, float]:
    """The scores on the first principal axis, and their spread over that on the second."""
    centred = points - points.mean(axis=0)
    first, second = (centred @ principal_axes(centred, 2)).T
    return first, float(first.std() / max(second.std(), 1e-6))
