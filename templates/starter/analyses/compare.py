"""Compare one measurement between groups."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from eigenreport import Context, Result, plots


@dataclass(frozen=True)
class Options:  # the chapter's keys in report.toml
    data: Path
    measure: str
    by: str


def group_means(table: pd.DataFrame, measure: str, by: str) -> pd.DataFrame:
    return table.groupby(by)[measure].agg(["count", "mean", "sem"])


def run(context: Context, options: Options) -> Result:
    means = group_means(pd.read_csv(options.data), options.measure, options.by)

    figure, axes = plots.canvas(height=1.6)
    axes.errorbar(means["mean"], means.index, xerr=means["sem"], fmt="o")
    axes.set(xlabel=options.measure, ymargin=0.3)

    return Result(
        values={"highest": means["mean"].idxmax(), "mean": means["mean"].max()},
        tables={"means": means},
        figures={"means": figure},
    )
