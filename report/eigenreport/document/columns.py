"""Sets a stored table's top rows as text, with one number of decimals a column."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..model.errors import ReportError, suggestion
from ..model.outcome import StoredTable
from ..wording.names import with_short_words
from ..wording.numbers import decimals, number, percent, scientific
from ..wording.sentences import Wording

GAP = "–"


def set_table(
    table: StoredTable,
    wording: Wording,
    rows: int | None,
    columns: Sequence[str] | None,
    digits: int | Mapping[str, int] | None,
    percent_columns: Sequence[str],
) -> dict[str, Any]:
    """The fields of a `DataTable` that come from its data."""
    names = table["columns"]
    for name in [
        *(columns or ()),
        *percent_columns,
        *(digits if isinstance(digits, Mapping) else ()),
    ]:
        if name not in names:
            raise ReportError(f"the table has no column '{name}'. {suggestion(name, names)}")
    chosen = [names.index(name) for name in columns] if columns else range(len(names))
    cells = [[row[index] for row in table["rows"][:rows]] for index in chosen]
    header = [names[index] for index in chosen]
    texts = [
        _column(
            column,
            digits.get(name) if isinstance(digits, Mapping) else digits,
            name in percent_columns,
            wording,
        )
        for name, column in zip(header, cells, strict=True)
    ]
    return {
        "header": header,
        "rows": [list(row) for row in zip(*texts, strict=True)],
        "numeric": [_is_numeric(column) for column in cells],
        "length": table["length"],
    }


def _is_numeric(column: list[Any]) -> bool:
    return all(cell is None or type(cell) in (int, float) for cell in column)


def _column(column: list[Any], digits: int | None, as_percent: bool, wording: Wording) -> list[str]:
    if not _is_numeric(column):
        words = {
            "None": GAP,
            "True": wording.word("document.yes"),
            "False": wording.word("document.no"),
        }
        return [
            with_short_words(cell) if isinstance(cell, str) else words.get(str(cell), str(cell))
            for cell in column
        ]
    known = [cell for cell in column if cell is not None]
    if as_percent:
        texts = [percent(cell, 1 if digits is None else digits) for cell in known]
    elif all(isinstance(cell, int) for cell in known):
        is_short = all(abs(cell) < 10_000 for cell in known)  # and so may be years
        texts = [number(cell).replace(",", "") if is_short else number(cell) for cell in known]
    elif digits is not None:
        texts = [number(cell, digits) for cell in known]
    else:
        texts = _with_common_decimals(known)
    remaining = map(wording.language.localised, texts)
    return [GAP if cell is None else next(remaining) for cell in column]


def _with_common_decimals(values: list[float]) -> list[str]:
    """A value that would then read as zero, though it is not, gets an exponent instead."""
    places = decimals(values)
    return [
        scientific(value)
        if places is None or (value and not round(value, places))
        else number(value, places)
        for value in values
    ]
