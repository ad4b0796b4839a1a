"""Turns what an analysis returned into plain data: JSON values, CSV tables and SVG figures."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from datetime import date, time, timedelta
from functools import partial
from pathlib import PurePath
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd

from ...model.errors import ReportError
from ...model.findings import Finding
from ...model.inputs import InMemory
from ...model.notes import Note
from ...model.outcome import StoredTable
from ...model.result import Result
from ...plots.maths import typeset_formulas, written_formulas
from ...plots.svg import to_svg
from ...project.config import SAFE_NAME
from ..processes.sharing import in_turn, side_by_side
from .csv_text import csv_text

MOST_ROWS_SHOWN = 500
SHARE_OF_FIGURES = 0.65  # for a spare core, while this one has the tables too


def export(
    result: Result, analysis: str, code: Iterable[CodeType], has_spare_core: bool
) -> dict[str, Any]:
    """`code` is that of the analysis and its local modules. An Axes may stand for its figure."""
    for name in [*result.tables, *result.figures]:
        if not SAFE_NAME.fullmatch(str(name)):
            raise ReportError(
                f"{analysis}: '{name}' cannot name a table or a figure. "
                "Use letters, digits, hyphens and underscores."
            )
    formulas = written_formulas(code)
    for drawn in result.figures.values():
        typeset_formulas(drawn.figure, formulas)
    drawing = [partial(to_svg, drawn.figure) for drawn in result.figures.values()]
    writing = [partial(_table, pd.DataFrame(table)) for table in result.tables.values()]
    share = round(SHARE_OF_FIGURES * len(drawing))
    do = side_by_side if has_spare_core else in_turn
    done = do(drawing[:share], [*drawing[share:], *writing])
    return {
        "values": plain(result.values),
        "tables": dict(zip(result.tables, done[len(drawing) :], strict=True)),
        "figures": dict(zip(result.figures, done, strict=False)),
        "widgets": plain(result.widgets),
        "findings": [plain_finding(finding) for finding in result.findings],
    }


def plain_finding(finding: Finding) -> Finding:
    return replace(finding, numbers=plain(finding.numbers))


def plain_note(note: Note) -> Note:
    return replace(note, facts=plain(note.facts))


def published_options(options: Any) -> dict[str, Any]:
    """The options as the report may show them: of a private one, only how many values it has."""
    values = plain(options)
    for field in fields(options):
        if field.metadata.get("private") and values[field.name]:
            given = values[field.name]
            values[field.name] = f"({len(given) if isinstance(given, list) else 1} withheld)"
    return values


def plain(value: Any) -> Any:
    """The value as JSON can hold it. Gaps become None, and a path keeps only its name."""
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, pd.DataFrame):
        return plain(value.to_dict("index"))
    if isinstance(value, Mapping | pd.Series):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | np.generic | pd.Index | pd.api.extensions.ExtensionArray):
        return plain(value.tolist())
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return plain(sorted(value))
    if isinstance(value, PurePath | InMemory):
        return value.name
    if isinstance(value, date | time | timedelta | pd.Interval | pd.Period):
        return str(value).removesuffix(" 00:00:00")
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    raise TypeError(f"a result cannot hold a {type(value).__name__}; use numbers, text or arrays")


def _table(table: pd.DataFrame) -> StoredTable:
    names = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in table]
    table = table.set_axis(names, axis="columns")
    index = table.index
    if any(index.names) or not pd.api.types.is_integer_dtype(index):
        table = table.reset_index(names=[name or "" for name in index.names], allow_duplicates=True)
    top = table.head(MOST_ROWS_SHOWN)
    return {
        "columns": [str(name) for name in table.columns],
        "rows": plain(list(top.itertuples(index=False, name=None))),
        "length": len(table),
        "csv": csv_text(table),
    }
