"""Whether the points bear a fitted curve out."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import likelihood, polyline, sketch, starts
from .curve import PrincipalCurve, one_thread
from .hastie_stuetzle import Step
from .polyline import Array


@dataclass(frozen=True)
class Verdict:
    """What shape the points have, and the evidence for it."""

    shape: Literal["curve", "line", "none"]
    clumps: int  # groups with gaps between them along the curve; 1 when there are no gaps
    branched: bool
    explained_by_curve: float  # share of the points' variance
    explained_by_line: float  # the same for the first principal axis
    gain_over_blob: float  # log-likelihood per sample over one Gaussian, less a price for bending
    gain_over_line: float  # the same over a straight line
    elongation: float  # standard deviation along the first principal axis over that on the second


def judge(points: ArrayLike, curve: PrincipalCurve) -> Verdict:
    """Say whether the points that `curve` was fitted to lie along a curve, a line or neither."""
    with one_thread():
        unit, centre, radius = sketch.standardised(np.asarray(points, dtype=np.float64))
        sample = unit[sketch.thinned(unit, 2000)]
        axes = sketch.leading_axes(sample)
        scores = sample @ axes
        over_blob = blob(scores) - (
            bent := cost(scores, (curve.vertices - centre) / radius @ axes, curve.df)
        )
        over_line = cost(scores, starts.principal_line(scores), 2) - bent
    spread = scores.std(axis=0)
    elongation = float(spread[0] / max(spread[1], 1e-9))
    shape = "curve" if min(over_blob, over_line) > 0.2 else "line" if elongation > 5 else "none"
    return Verdict(
        shape,
        1,
        False,
        1 - curve.sum_squares / (len(unit) * radius**2),
        float(spread[0] ** 2),
        over_blob,
        over_line,
        elongation,
    )


def cost(points: Array, vertices: Array, df: float) -> float:
    return likelihood.curve_cost(
        points, Step(vertices, *polyline.project(points, vertices), np.inf), df
    )


def blob(points: Array) -> float:
    n, d = points.shape
    return 0.5 * np.linalg.slogdet(
        2 * np.pi * np.e * (np.cov(points.T, bias=True) + 1e-6 * np.eye(d))
    )[1] + likelihood._parameter_cost(n, d, 2)
