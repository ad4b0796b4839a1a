"""Two measurements reduced to one, by projecting the points onto a line."""

import numpy as np
import pandas as pd
from lessons.line import lesson, turning_line
from line_sections.lines import principal_axis, project_on_regression_line, regress
from line_sections.verdicts import conclude

from eigenreport import Context, ReportError, Result
from eigenreport.model.errors import suggestion
from eigenreport.model.notes import guess
from eigenreport.options.line import Options
from eigenreport.readers import read_columns

UNLIKE_SPREADS = 10  # a ratio of standard deviations at which the units cannot be the same


def run(context: Context, options: Options) -> Result:
    table, counts = two_columns(context, options)
    spread = table.std()
    unlike = spread.max() > UNLIKE_SPREADS * spread.min()
    scaled = bool(unlike if options.scale is None else options.scale)
    if scaled:
        context.note(guess("line.standardised"))
    cloud = ((table - table.mean()) / spread).add_suffix(", standardised") if scaled else table

    result = Result(counts | {"x": table.columns[0], "y": table.columns[1], "scaled": scaled})
    result |= regress(table) | project_on_regression_line(cloud)
    result |= principal_axis(cloud, units=spread.to_numpy() if scaled else np.ones(2))
    result |= conclude(result.values)
    return result | lesson(table) | turning_line(cloud) if options.lesson else result


def two_columns(context: Context, options: Options) -> tuple[pd.DataFrame, dict[str, int]]:
    """The chosen columns, without the rows that lack either."""
    data, file = read_columns(options), options.data.name
    table = pd.DataFrame(data.values, data.samples, data.features)
    for name in (options.x, options.y):
        if name is not None and name not in table:
            raise ReportError(f"{file}: no column of numbers '{name}'. {suggestion(name, table)}")
    others = iter(name for name in table if name not in (options.x, options.y))
    x, y = options.x or next(others, None), options.y or next(others, None)
    if x is None or y is None or x == y:
        raise ReportError(f"{file}: a line needs two different columns of numbers.")
    pair = table[[x, y]].dropna()
    if len(pair) < 3 or pair.nunique().min() < 2:
        raise ReportError(f"{file}: '{x}' and '{y}' must both vary, over at least 3 complete rows.")

    context.note(*data.notes)
    if table.shape[1] > 2 and not (options.x and options.y):
        context.note(guess("line.chosen_columns", count=table.shape[1], x=x, y=y))
    if gaps := len(table) - len(pair):
        context.note(guess("line.incomplete_rows", count=gaps, x=x, y=y))
    read = {"n_samples_read": len(table), "n_features_read": table.shape[1]}
    return pair, read | {"n_samples": len(pair), "n_features": 2}
