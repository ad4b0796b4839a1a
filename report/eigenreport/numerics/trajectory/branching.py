"""Whether a cloud of points forks, so that no single path can order it."""

import numpy as np

from ..curve import likelihood, polyline, reduction, routes
from ..curve.vectors import lengths_and_directions
from ..matrices import Array

_CLUSTER_COUNTS = (7, 9, 12, 16, 20)
# At a fork, the shortest path exceeds the tree by this share of it, and by this many noise widths.
_DETOUR_SHARE, _DETOUR_WIDTHS = 0.1, 4.0
_SMALLEST_BRANCH = 0.1  # as a share of the points


def trunk_if_branched(points: Array, cost_to_beat: float) -> Array | None:
    """The longest path through the points if they fork at most resolutions, or else None.

    The tree of a blob or of a tight coil has branches too, so a tree counts only if it describes
    the points at less than `cost_to_beat`.
    """
    resolutions = reduction.cluster_centres(points, _CLUSTER_COUNTS)
    trunks = [_trunk_if_forked(points, centres, cost_to_beat) for centres in resolutions]
    found = [trunk for trunk in trunks if trunk is not None]
    return found[0] if 2 * len(found) > max(len(trunks), 2) else None


def _trunk_if_forked(points: Array, centres: Array, cost_to_beat: float) -> Array | None:
    """A path through all of a fork must double back or jump, so it is longer than the tree."""
    tree = routes.spanning_tree(centres)
    links = np.column_stack(tree.nonzero())
    origins = centres[links[:, 0]]
    lengths, directions = lengths_and_directions(centres[links[:, 1]] - origins)
    link, along, _ = polyline.nearest_segments(points, origins, directions, lengths)
    residuals = points - origins[link] - along[:, None] * directions[link]

    trunk = routes.longest_path(tree)
    off_trunk = ~np.isin(links[link], trunk).all(axis=1)
    path = centres[routes.shortest_path(centres, closed=False)]
    detour = polyline.arc_lengths(path)[-1] - lengths.sum()
    cost = likelihood.tube_cost(lengths.sum(), residuals, directions[link], df=len(centres) / 2)
    forked = (
        detour > max(_DETOUR_SHARE * lengths.sum(), _DETOUR_WIDTHS * likelihood.width(residuals))
        and off_trunk.mean() >= _SMALLEST_BRANCH
        and cost < cost_to_beat
    )
    return centres[trunk] if forked else None
