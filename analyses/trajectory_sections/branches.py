"""The branches of a tree, and the features that part them."""

from itertools import combinations

import numpy as np
import pandas as pd

from eigenreport import Finding, Result
from eigenreport.numerics.curve import PrincipalTree
from eigenreport.numerics.moments import column_moments

from .conclusions import has_path
from .study import Study

FEATURES_NAMED = 3


def branches(study: Study) -> Result:
    tree, data = study.found.path, study.parts.data
    if not isinstance(tree, PrincipalTree) or not has_path(study.found):
        return Result({"branches": None})
    rows = {
        name: {
            "Starts from": branch.parent or "the root",
            "Samples": int(np.sum(tree.branch == name)),
        }
        for name, branch in tree.branches.items()
    }
    sisters = [
        (first, second)
        for first, second in combinations(tree.branches, 2)
        if tree.branches[first].parent == tree.branches[second].parent
    ]
    contrasts = [contrast(study, tree, *pair) for pair in sisters]
    leaders = [
        {"higher": higher, "lower": lower, "names": side.index[:FEATURES_NAMED]}
        for table in contrasts
        for (higher, lower), side in table.groupby(["Higher on", "Than on"])
    ]
    parting = pd.concat(contrasts).sort_values("Effect size", ascending=False, kind="stable")
    values = {"branch": pd.Series(tree.branch, data.samples), "branches": rows, "parting": leaders}
    tables = {
        "branches": pd.DataFrame(rows).T.infer_objects().rename_axis("Branch"),
        "parting": parting.rename_axis("Name"),
    }
    findings = [Finding("trajectory.parting", "clear", {"sides": leaders[:2]})] if leaders else []
    return Result(values, tables, findings=findings)


def lineage(tree: PrincipalTree, name: str | None) -> list[str]:
    """The branches from the root to the end of that one."""
    return [] if name is None else [*lineage(tree, tree.branches[name].parent), name]


def contrast(study: Study, tree: PrincipalTree, first: str, second: str) -> pd.DataFrame:
    """Cohen's d between the later halves of two sisters, for next to the fork they are alike."""
    halves = [later_half(tree, name, study.rows) for name in (first, second)]
    if min(map(len, halves)) < 2:
        return pd.DataFrame(columns=["Higher on", "Than on", "Difference", "Effect size"])
    (mean, variance), (other, other_variance) = (
        column_moments(study.values[rows]) for rows in halves
    )
    difference = mean - other
    # With a little of its whole variance, since a gene may be constant on both.
    pooled = (variance + other_variance) / 2 + 0.01 * column_moments(study.values)[1]
    columns = {
        "Higher on": np.where(difference > 0, first, second),
        "Than on": np.where(difference > 0, second, first),
        "Difference": abs(difference),
        "Effect size": abs(difference) / np.sqrt(pooled),
    }
    return pd.DataFrame(columns, study.parts.data.features).sort_values(
        "Effect size", ascending=False, kind="stable"
    )


def later_half(tree: PrincipalTree, name: str, among: np.ndarray) -> np.ndarray:
    """Of the samples `among`, the later half of those on a branch or on any that comes of it."""
    family = [other for other in tree.branches if name in lineage(tree, other)]
    rows = np.flatnonzero(np.isin(tree.branch[among], family))
    return rows[tree.pseudotime[among][rows].argsort()][len(rows) // 2 :]
