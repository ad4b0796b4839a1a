"""Every feature's mean in each group of samples, as far as that gives no sample's value away."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from eigenreport import Result
from eigenreport.decomposition import Decomposition
from eigenreport.numerics.disclosure import is_discreet
from eigenreport.numerics.matrices import Array, Matrix
from eigenreport.numerics.moments import group_sums
from eigenreport.plots import Marking

FEWEST_IN_A_GROUP = 3
FEWEST_IN_A_STRETCH = 4
MOST_STRETCHES = 10


@dataclass(frozen=True)
class Group:
    name: str
    rows: NDArray[np.intp]
    at: float | None = None  # its median pseudotime, if it is a stretch of a path
    branch: str = ""


@dataclass(frozen=True)
class Grouping:
    title: str
    groups: list[Group]


class Contrasts:
    """Samples × groups: the weights that take the mean of all these groups from each one's."""

    def __init__(self, groups: Sequence[Group], n_samples: int) -> None:
        sizes = np.array([len(group.rows) for group in groups])
        rows = np.concatenate([group.rows for group in groups])
        places = rows, np.repeat(np.arange(len(groups)), sizes)
        self.is_member = csr_array((np.ones(len(rows)), places), (n_samples, len(groups)))
        self.of_a_member = np.diag(1 / sizes) - 1 / sizes.sum()

    def __len__(self) -> int:
        return self.is_member.shape[0]

    def __getitem__(self, rows: slice) -> Array:
        return self.is_member[rows] @ self.of_a_member

    def of(self, values: Matrix) -> Array:
        return self.of_a_member.T @ group_sums(values, self.is_member)


def by_marking(marking: Marking) -> Grouping:
    groups = [
        Group(group.name, np.flatnonzero(marking.codes == code))
        for code, group in enumerate(marking.groups)
    ]
    return Grouping(marking.title, [group for group in groups if len(group.rows)])


def by_pseudotime(pseudotime: Array, branch: ArrayLike | None = None) -> Grouping:
    """Each branch of a path, cut into stretches with equally many samples."""
    branches = np.full(len(pseudotime), "") if branch is None else np.asarray(branch)
    groups = []
    for name in np.unique(branches):
        rows = np.flatnonzero(branches == name)
        rows = rows[np.argsort(pseudotime[rows], kind="stable")]
        most = np.ceil(MOST_STRETCHES * len(rows) / len(pseudotime))
        for stretch in np.array_split(rows, int(np.clip(len(rows) / FEWEST_IN_A_STRETCH, 1, most))):
            times = pseudotime[stretch]
            span = f"{name} {times[0]:.3g}–{times[-1]:.3g}".strip()
            groups.append(Group(span, stretch, float(np.median(times)), str(name)))
    return Grouping("pseudotime", groups)


def group_means(parts: Decomposition, groupings: Sequence[Grouping], is_open: bool) -> Result:
    """Differences from the overall mean, in the PCA's units. `is_open`: the table is published."""
    published: list[Contrasts] = []
    blocks, charts = [], []
    for grouping in (one for one in groupings if len(one.groups) > 1):
        groups = [one for one in grouping.groups if is_open or len(one.rows) >= FEWEST_IN_A_GROUP]
        is_exact = len(groups) > 1
        if is_exact:
            together = [*published, Contrasts(groups, len(parts.scores))]
            is_exact = is_open or is_discreet(parts.scores, *together)
            published = together if is_exact else published
        shown = Grouping(grouping.title, groups if is_exact else grouping.groups)
        blocks.append(differences(parts, shown, is_exact))
        charts.append(chart(shown, is_exact))
    if not blocks:
        return Result()
    titles = ", ".join(one["title"] for one in charts)
    widget = {
        "kind": "group-means",
        "holds": f"each {parts.word}'s means by {titles}, as differences from its overall mean",
        "table": "group_means",
        "charts": charts,
        "scaled": parts.data.scaled,
        "components": parts.shown,
    }
    table = pd.concat(blocks, axis="columns")
    return Result(tables={"group_means": table}, widgets={"group-means": widget})


def differences(parts: Decomposition, grouping: Grouping, is_exact: bool) -> pd.DataFrame:
    """An estimate is made of the published scores and loadings, and so tells nothing new."""
    contrasts = Contrasts(grouping.groups, len(parts.scores))
    if is_exact:
        means = contrasts.of(parts.data.values) / parts.fit.scale
    else:
        means = contrasts.of(parts.scores) @ parts.fit.components[: parts.shown]
    ending = "" if is_exact else " (estimate)"
    names = [f"{grouping.title}: {group.name}{ending}" for group in grouping.groups]
    decimals = 4 - int(np.floor(np.log10(np.abs(means).max() or 1)))
    return pd.DataFrame(means.T.round(decimals) + 0.0, parts.data.features.rename("feature"), names)


def chart(grouping: Grouping, is_exact: bool) -> dict[str, Any]:
    """How the page is to draw these columns of the table."""
    groups = [
        {"name": group.name, "count": len(group.rows), "at": group.at, "branch": group.branch}
        for group in grouping.groups
    ]
    return {"title": grouping.title, "exact": is_exact, "groups": groups}
