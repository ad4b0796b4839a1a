"""Whether the samples go round a loop, and the closed curve that follows it."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import null_space

from ..curve import PrincipalCurve, polyline, principal_curve, reduction
from ..curve.vectors import lengths_and_directions, principal_axes, squared_norms
from ..matrices import Array
from .ranks import ranks_of

_PLANES = 60
_FEWEST = 12
_DISC = 1 / 3  # the `filling` of a disc; a thin ring has 0 and a Gaussian 1
_MEETING = 0.6  # a gap, against the radius
_NARROW_GAP = np.radians(30)


@dataclass(frozen=True, eq=False)
class Ring:
    """The points seen in that plane of the first three axes in which they are most hollow.

    Attributes:
        points: those that were looked at.
        angles: of each, about the centre.
        filling: the variance of the squared radii, over the square of their mean.
    """

    points: Array
    angles: Array
    filling: float

    @property
    def is_evident(self) -> bool:
        """Hollow, with samples all round, and closed in every dimension and not only this plane."""
        n = len(self.angles)
        if n < _FEWEST or self.filling > _DISC:
            return False
        ordered = np.sort(self.angles)
        gap = np.diff(ordered, append=ordered[0] + 2 * np.pi).max()
        gap_by_chance = 2 * np.pi * (np.log(n) + 3) / n  # exceeded one time in twenty
        return bool(gap < max(gap_by_chance, _NARROW_GAP) and self._step() < 0.6 + 1.3 / np.sqrt(n))

    def _step(self) -> float:
        """The longest step from one tenth of the loop to the next, against its diameter.

        Any long series bends into a horseshoe, whose ends meet in some plane but nowhere else.
        """
        around = self.points[self.angles.argsort()]
        run = max(len(around) // 10, 2)
        means = _running_means(around, run)
        steps, _ = lengths_and_directions(means - np.roll(means, run, axis=0))
        diameters, _ = lengths_and_directions(means - np.roll(means, len(means) // 2, axis=0))
        return float(steps.max() / (np.median(diameters) + 1e-12))


def find_ring(points: Array) -> Ring:
    unit, centre, radius = reduction.standardised(points)
    sample = reduction.core(unit)
    centred = sample - sample.mean(axis=0)
    scores = centred @ principal_axes(centred, 3)
    white = scores / (scores.std(axis=0) + 1e-9)
    views = [white] if white.shape[1] < 3 else [white @ plane for plane in _planes()]
    view = min(views, key=_filling)
    return Ring(centre + radius * sample, np.arctan2(view[:, 1], view[:, 0]), _filling(view))


def closed_curve(points: Array, df: float | None) -> PrincipalCurve:
    """A closed curve, begun as the ellipse that fits the samples best by their angles."""
    ring = find_ring(points)
    ellipse, *_ = np.linalg.lstsq(_waves(ring.angles), ring.points)
    start = _waves(2 * np.pi * np.arange(64) / 64) @ ellipse
    df = df or float(np.clip(len(points) / 5, 3, 8))
    return principal_curve(points, max(df, 3), start, closed=True, robust=True, tolerance=0.01)


def ends_meet(curve: PrincipalCurve) -> bool:
    """Whether an open curve is a loop with a cut in it."""
    radius = np.sqrt(curve.projected.var(axis=0).sum())
    return bool(np.linalg.norm(curve.vertices[0] - curve.vertices[-1]) < _MEETING * radius)


def cut(curve: PrincipalCurve, points: Array, near: int | None) -> PrincipalCurve:
    """The same loop, begun where the samples change most abruptly; if a row is given, close to it.

    A series that drifts as it goes round has its true ends there, even if they overlap on the loop.
    """
    order = curve.pseudotime.argsort()
    run = max(len(order) // 20, 1)
    means = _running_means(points[order], run)
    jumps = squared_norms(np.roll(means, -run, axis=0) - means)
    if near is not None:
        offsets = (np.arange(len(order)) - np.flatnonzero(order == near)[0] + 0.5) % len(order)
        jumps[np.minimum(offsets, len(order) - offsets) > run] = -1
    return _begun_after(curve, int(jumps.argmax()))


def cut_by(curve: PrincipalCurve, time: Array) -> PrincipalCurve:
    """The same loop, begun so that the samples before the cut are as late as can be."""
    known = ~np.isnan(time)
    lateness = np.zeros(len(time))
    lateness[known] = ranks_of(time[known]) - (known.sum() + 1) / 2
    totals = lateness[curve.pseudotime.argsort()].cumsum()
    best = np.flatnonzero(totals == totals.max())
    return _begun_after(curve, int(best[len(best) // 2]))


def _begun_after(curve: PrincipalCurve, place: int) -> PrincipalCurve:
    """`place` counts the samples in their order along the loop."""
    positions = np.sort(curve.pseudotime)
    gaps = np.diff(positions, append=positions[0] + curve.length)
    origin = (positions[place] + gaps[place] / 2) % curve.length
    later = polyline.between(curve.vertices, origin, curve.length)
    earlier = polyline.between(curve.vertices, 0, origin)
    vertices = np.vstack([later, earlier[1:-1], later[:1]])
    return replace(curve, vertices=vertices, pseudotime=(curve.pseudotime - origin) % curve.length)


def turns(curve: PrincipalCurve, time: Array) -> float:
    """How often the samples go round the loop as time passes; negative if backwards."""
    known = ~np.isnan(time)
    _, stage = np.unique(time[known], return_inverse=True)
    angles = 2 * np.pi * curve.pseudotime[known] / curve.length
    means = np.arctan2(np.bincount(stage, np.sin(angles)), np.bincount(stage, np.cos(angles)))
    unwound = np.unwrap(means)
    return float(unwound[-1] - unwound[0]) / (2 * np.pi)


def _running_means(around: Array, run: int) -> Array:
    """For each point of a loop, the mean of so many that end with it."""
    sums = np.vstack([around[-run:], around]).cumsum(axis=0)
    return (sums[run:] - sums[:-run]) / run


def _filling(view: Array) -> float:
    squares = squared_norms(view)
    return float(squares.var() / (squares.mean() ** 2 + 1e-12))


def _waves(angles: Array) -> Array:
    return np.column_stack([np.ones_like(angles), np.cos(angles), np.sin(angles)])


def _planes() -> list[Array]:
    """Two axes for each of many planes, whose normals spiral evenly over a hemisphere."""
    heights = 1 - np.arange(_PLANES) / _PLANES
    angles = np.pi * (3 - np.sqrt(5)) * np.arange(_PLANES)
    widths = np.sqrt(1 - heights**2)
    normals = np.column_stack([widths * np.cos(angles), widths * np.sin(angles), heights])
    return [null_space(normal[None]) for normal in normals]
