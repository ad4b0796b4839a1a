"""Whether the samples are a table's rows or its columns. Its shape alone is never evidence."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from ...model.errors import ReportError
from ...model.flags import flag
from ...model.notes import Note, detail, guess
from ...model.vocabulary import names_a_category, names_a_statistic, words
from ..grids.grid import Grid
from ..grids.tiers import UNTITLED
from ..messages import abridged
from ..samples.names import are_sample_ids, look_like_replicates
from ..samples.sheet import SampleSheet
from .feature_names import features_among
from .profiles import Profiles
from .signs import Signs, features_in_rows

Axis = Literal["rows", "columns"]

_CLAIMS = {
    "sheet": "its {axis} match the ids in the sample sheet",
    "features": "its {other} are named after genes, proteins or other features",
    "accessions": "its columns are named after runs or their files",
    "labels": "a row gives each column its group",
    "statistics": "it has columns of statistics on features",
}


def find_samples(
    grid: Grid, ids: int | None, columns: list[int], sheet: SampleSheet | None, notes: list[Note]
) -> Axis:
    """Names and the sample sheet decide if they can; then names and values together."""
    evidence = {"columns": "program"} if grid.program else _by_names(grid, ids, columns, sheet)
    if len(evidence) > 1:
        for_rows = _CLAIMS[evidence["rows"]].format(axis="rows", other="columns")
        for_columns = _CLAIMS[evidence["columns"]].format(axis="columns", other="rows")
        raise _unclear(grid, f"{for_rows}, but {for_columns}")
    if not evidence and _by_groups(grid, ids, columns):
        evidence = {"columns": "labels"}
    if not evidence and _by_values(grid, ids, columns):
        evidence = {"columns": "values"}
    name, why = evidence.popitem() if evidence else ("rows", "default")
    weigh = detail if why in ("program", "sheet") else guess
    notes.append(weigh("reading.orientation", file=grid.file, axis=name, why=why))
    return "rows" if name == "rows" else "columns"


def _by_names(
    grid: Grid, ids: int | None, columns: list[int], sheet: SampleSheet | None
) -> dict[str, str]:
    names = list(map(grid.name, columns))
    evidence = {}
    if any(map(names_a_statistic, names[:200])) and look_like_replicates(names, share=0.3):
        evidence["columns"] = "statistics"
    if _has_row_of_groups(grid, ids, columns):
        evidence["columns"] = "labels"
    if are_sample_ids(names):
        evidence["columns"] = "accessions"
    if features_among(names):
        evidence["rows"] = "features"
    # The heading in the corner may be that of the columns.
    if features_in_rows(grid, ids, by_heading="rows" not in evidence):
        evidence["columns"] = "features"
    if sheet:
        axes: dict[str, Sequence[str]] = {"rows": [] if ids is None else list(grid.text(ids))}
        matched = [axis for axis, it in (axes | {"columns": names}).items() if sheet.describes(it)]
        evidence |= dict.fromkeys(matched, "sheet")
    return evidence


def _has_row_of_groups(grid: Grid, ids: int | None, columns: list[int]) -> bool:
    """A row called Label or Class, in words under the header or as the first row of numbers."""
    if any(map(names_a_category, _titles_of_groups(grid, columns))):  # compounds have classes too
        beside = [words(grid.header[at]) for at in grid.words if at and grid.is_text(at)]
        are_samples = any(name.startswith("sample ") for name in beside)
        return not are_samples and Profiles.of(grid, columns).share_a_size(1.5)
    if ids is None or not names_a_category(grid.text(ids)[0]) or grid.text(ids)[0][-1].isdigit():
        return False
    first = grid.numbers[0, columns]
    return bool(np.isin(first, range(20)).all()) and 2 <= len(set(first)) <= len(first) / 2


def _titles_of_groups(grid: Grid, columns: list[int]) -> list[str]:
    """The titled rows of the header that sort the columns into groups."""
    return [
        title
        for title, row in grid.tiers.items()
        if not title.startswith(UNTITLED) and 2 * len({row[at] for at in columns}) <= len(columns)
    ]


def _by_groups(grid: Grid, ids: int | None, columns: list[int]) -> bool:
    """Such a row may sort samples or variables, but only samples are all of one size."""
    titles = _titles_of_groups(grid, columns)
    if not titles or not (profiles := Profiles.of(grid, columns)).share_a_size(0.6):
        return False
    if (
        (len(titles) > 1 and ids in grid.words)
        or np.median(profiles.agreement) > 0.7
        or look_like_replicates(list(map(grid.name, columns)))
    ):
        return True
    raise _unclear(grid, f"its row '{abridged(titles[0])}' sorts the columns into groups")


def _by_values(grid: Grid, ids: int | None, columns: list[int]) -> bool:
    """Two weak signs that the samples are in columns settle it; one, in a long table, is asked."""
    signs = Signs.of(grid, ids, columns)
    if signs is None:
        return False
    if signs.are_clear():
        return True
    if doubt := signs.doubt():
        raise _unclear(
            grid, f"its {len(signs.columns):,} columns {doubt}, beside {len(grid):,} named rows"
        )
    return False


def _unclear(grid: Grid, reason: str) -> ReportError:
    return ReportError(
        f"It is unclear where the samples of {grid.file} are: {reason}. "
        f"Say which with {flag('samples', 'rows')} or {flag('samples', 'columns')}."
    )
