"""Which column names the rows."""

import re
from collections.abc import Collection
from itertools import takewhile

import numpy as np

from ...model.vocabulary import design_role, features_under, names_an_id, words
from ..grids.grid import Grid, Text
from ..messages import require_names

# What pandas and R call a nameless first column when they save a table again.
_NAMELESS = re.compile(r"|Unnamed: 0|rownames?|\.\.\.1")
_DATE = re.compile(
    r"(?:\d{1,4}[-/. ](?:\d\d?|[A-Z][a-z]{2,8})|[A-Z][a-z]{2,8} \d\d?,)[-/. ]\d{1,4}(?:[ T].*)?"
    r"|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*[- ]\d{2,4}|\d\d?(?::\d\d){1,2}"
    r"|(?:19|20)\d\d(?:[01]\d[0-3]\d|-[01]\d)"
)


def column_called(grid: Grid, name: str) -> int:
    names = list(map(grid.name, grid.columns))
    require_names(grid.file, [name], names)
    return grid.columns[names.index(name)]


def own_columns(grid: Grid) -> list[int]:
    """All but the nameless row numbers that R and pandas put first."""
    return grid.columns[len(_row_numbers(grid)) :]


def find_id(grid: Grid, barred: Collection[str] = ()) -> int | None:
    """The likeliest column of those not `barred`. Row numbers give way to any real names."""
    own = own_columns(grid)
    columns = [column for column in own if grid.header[column] not in barred]
    first = [column for column in columns[:1] if column == own[0]]
    texts = [column for column in columns if grid.is_text(column)]
    names = {column for column in columns if not is_dates(grid, column)}
    called = [column for column in sorted(names) if _is_called_id(grid, column)]
    ranked = (
        (column for column in first if column in names and _leads_with_ids(grid, column)),
        (column for column in called if not counts_up(grid, column)),
        (column for column in texts if column in names and _could_name(grid, column)),
        called,
        (column for column in first if _leads_with_ids(grid, column)),
        (column for column in texts if variety(grid, column) == 1),
        reversed(_row_numbers(grid)),
        (column for column in first if counts_up(grid, column) or _never_repeats(grid, column)),
    )
    return next((column for candidates in ranked for column in candidates), None)


def row_names(grid: Grid, ids: int | None) -> Text:
    if ids is None:
        return np.arange(1, len(grid) + 1).astype(str).astype(object)
    return grid.text(ids)


def places_the_rows(grid: Grid, column: int) -> bool:
    """Whether a column rises or falls all the way, as the wavelengths of a spectrum do."""
    steps = np.diff(grid.numbers[:, column])
    return len(grid) >= 15 and bool((steps > 0).all() or (steps < 0).all())


def is_nameless(grid: Grid, column: int) -> bool:
    return bool(_NAMELESS.fullmatch(grid.header[column])) and any(grid.header)


def counts_up(grid: Grid, column: int) -> bool:
    numbers = grid.numbers[:, column]
    enough = 3 if numbers[0] in (0, 1) else 20  # a short run from elsewhere may be heights or years
    return len(numbers) >= enough and numbers[0] % 1 == 0 and bool((np.diff(numbers) == 1).all())


def variety(grid: Grid, column: int) -> float:
    """The share of cells that are distinct."""
    return grid.count_distinct(column) / len(grid)


def _row_numbers(grid: Grid) -> list[int]:
    def only_numbers_rows(column: int) -> bool:
        is_number = is_nameless(grid, column) and is_whole(grid, column)
        return is_number and not _are_codes(grid, column)

    return list(takewhile(only_numbers_rows, grid.columns[:-1]))


def _leads_with_ids(grid: Grid, column: int) -> bool:
    if is_nameless(grid, column):
        return True
    if not grid.is_text(column):
        return _are_codes(grid, column)
    distinct = variety(grid, column)
    return distinct == 1 or (
        distinct > 0.5 and not any(map(names_an_id, grid.header[column + 1 :]))
    )


def _is_called_id(grid: Grid, column: int) -> bool:
    name, own = grid.header[column], grid.columns
    is_first = column <= own[min(2, len(own) - 1)] and column == own_columns(grid)[0]
    if is_first and (listed := features_under(name)):
        if listed == "metabolite":  # masses
            return variety(grid, column) > 0.5
        if grid.is_text(column):  # a plate may have each gene two or three times
            return variety(grid, column) > (0.3 if len(grid) > 50 else 0.5)
        called = not words(name).endswith("protein")  # that is an amount
    elif column in grid.words or column < 5 or column == own[-1]:  # deep among genes, Ids is one
        is_code = is_first and design_role(name) == "code" and variety(grid, column) == 1
        called = is_code or names_an_id(name)
    else:
        return False
    is_plain = called and (column in grid.words or is_whole(grid, column))
    return is_plain and variety(grid, column) > (0.5 if is_first or column in grid.words else 0.99)


def _could_name(grid: Grid, column: int) -> bool:
    """Distinct text, but no remarks or spectra."""
    return variety(grid, column) == 1 and len(grid.text(column)[0]) <= 40


def is_dates(grid: Grid, column: int) -> bool:
    """Or times of day. Among the first columns, also numbers such as 20240131."""
    may_be = column in grid.words or (column < 3 and 19e6 < grid.numbers[0, column] < 21e6)
    return may_be and all(map(_DATE.fullmatch, grid.text(column)[:5]))


def is_whole(grid: Grid, column: int) -> bool:
    return bool((grid.numbers[:, column] % 1 == 0).all())


def _never_repeats(grid: Grid, column: int) -> bool:
    """Whole numbers so crowded that, had they been measured, some ten pairs would be equal."""
    numbers = grid.numbers[:, column]
    if not is_whole(grid, column) or variety(grid, column) < 1:
        return False
    return bool(len(numbers) ** 2 / 2 > 10 * (np.ptp(numbers) + 1))


def _are_codes(grid: Grid, column: int) -> bool:
    """Distinct digits, padded with zeros or all of one great length, as probe ids and dates are."""
    if not is_whole(grid, column):
        return False
    cells = grid.text(column).tolist()
    padded = bool(re.search(r" 0\d", " " + " ".join(cells)))
    are_long = len(cells) >= 5 and len(cells[0]) >= 7 and len({*map(len, cells)}) == 1
    return (padded or are_long) and "".join(cells).isdecimal() and variety(grid, column) == 1
