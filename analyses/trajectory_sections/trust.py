"""How sure each sample's place is, and what else the order might be following."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from eigenreport import Finding, Result, plots
from eigenreport.model.vocabulary import names_a_batch
from eigenreport.numerics.association import adjusted_eta_squared
from eigenreport.numerics.curve import PrincipalTree
from eigenreport.numerics.trajectory.ranks import spearman
from eigenreport.numerics.trajectory.refits import MOST_ROWS, REFITS, folds_for

from .conclusions import firmness, has_path, nuisance_findings
from .pictures import MOST_SEGMENTS
from .study import Study


def trust(study: Study) -> Result:
    found, samples = study.found, study.parts.data.samples.rename("sample")
    table = pd.DataFrame({"pseudotime": found.path.pseudotime}, samples)
    if isinstance(found.path, PrincipalTree):
        table["branch"] = found.path.branch
    table["rank"] = table.pseudotime.rank(method="min").astype(int)
    table[["lowest rank", "highest rank"]] = found.refits.intervals
    values = {
        "verdict": found.verdict,
        "pseudotime": table.pseudotime,
        "has_path": has_path(found),
        "is_directed": study.is_directed,
        "is_guided": found.is_guided,
        "is_anchored": found.plan.anchor is not None,
        "is_parted": found.plan.origin is not None,
        "is_evident": found.is_evident,
        "form": found.plan.form,
        "n_fitted": len(study.rows),
        "n_groups": found.groups,
        "n_coordinates": study.cloud.kept,
        "in_clumps": found.verdict.clumps > 1 and not found.is_guided,
        "sum_squares": found.curve.sum_squares,
        "converged": found.curve.converged,
        "df": found.curve.df,
        "df_in_words": f"{found.curve.df:.3g}",
        "refits": {
            "count": REFITS,
            "part": part_left_out(len(study.rows)),
            "lowest": found.refits.agreements.min(),
            "firmness": firmness(found.refits.stability),
        },
        "rank_interval": np.median(table["highest rank"] - table["lowest rank"] + 1),
    }
    findings = nuisances(study, table["rank"]) if has_path(found) else []
    table = table.sort_values("pseudotime", kind="stable")
    return Result(values, {"pseudotime": table}, {"ranks": ranks_figure(table)}, findings=findings)


def part_left_out(n: int) -> str:
    if n > 2 * MOST_ROWS:
        return f"all but {MOST_ROWS:,}"
    return {2: "half", 3: "a third"}.get(folds_for(n), "a sixth")


def nuisances(study: Study, ranks: pd.Series) -> list[Finding]:
    """Deep and shallow libraries differ in their own way, and so do batches."""
    depth, batches = study.parts.data.depth, {}
    for name, column in study.parts.data.metadata.items():
        known = column.dropna()
        is_batch = names_a_batch(str(name)) or name == study.options.batch
        if is_batch and 1 < known.nunique() < len(known):
            scores = ranks[known.index].to_numpy(float)[:, None]
            batches[str(name)] = float(adjusted_eta_squared(scores, pd.factorize(known)[0])[0])
    return nuisance_findings(None if depth is None else spearman(ranks, depth), batches)


def ranks_figure(table: pd.DataFrame) -> Figure:
    figure, axes = plots.canvas(2.1)
    some = table.iloc[:: -(-len(table) // MOST_SEGMENTS)]
    low, high = (some[["pseudotime", column]] for column in ("lowest rank", "highest rank"))
    plots.segments(axes, low, high, plots.MUTED)
    plots.dots(axes, some[["pseudotime", "rank"]], size=3)
    axes.set(xlabel="Pseudotime", ylabel="Rank")
    axes.locator_params("y", integer=True)
    return figure
