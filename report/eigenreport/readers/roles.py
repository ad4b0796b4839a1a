"""Which columns are measurements, and which describe the samples."""

from collections.abc import Collection, Sequence
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from ..errors import ReportError
from .names import abridged
from .numerals import DECORATED, is_number
from .table import Table
from .vocabulary import names_a_covariate, names_a_grouping, names_a_schedule


def numeric_columns(
    table: Table, columns: Sequence[int], required: Collection[str] = (), mend: str = ""
) -> list[int]:
    """Those of the columns that hold numbers. One that is spoilt by a word is an error."""
    spoilt = [
        column
        for column in columns
        if column in table.words and (table.name(column) in required or _is_spoilt(table, column))
    ]
    if spoilt:
        _refuse(table, spoilt, mend)
    numeric = [column for column in columns if column not in table.words]
    if not numeric:
        raise ReportError(
            f"{table.file} has no column of measurements. "
            "Save it with a row of names above columns of plain numbers."
        )
    return numeric


def is_design(name: str, values: NDArray[np.float64], among_genes: bool) -> bool:
    """Whether a column of numbers is part of the experiment's design, going by its name."""
    if names_a_grouping(name):
        return among_genes or bool((np.nan_to_num(values) % 1 == 0).all())
    if names_a_schedule(name):
        return among_genes or 2 * len(np.unique(values)) <= len(values)
    return among_genes and names_a_covariate(name)


def are_counts(values: NDArray[np.floating]) -> bool:
    """Whether all values are whole and none is negative. Genotypes, coded 0 to 2, are not counts."""
    blocks = np.array_split(values, len(values) // 100_000 + 1)
    whole = not any(((block < 0) | (np.floor(block) < block)).any() for block in blocks)
    return whole and bool((values > 2).any())


def _is_spoilt(table: Table, column: int) -> bool:
    """Whether a column with words is meant as numbers: most of its cells, or of its values, are."""
    numbers = table.numbers[:, column]
    numbers = numbers[~np.isnan(numbers)]
    words = table.text(column)[table.words[column]]
    distinct = set(words)
    return (
        len(numbers) >= len(words)
        or len(np.unique(numbers)) > len(distinct)
        or all(DECORATED.fullmatch(word) or is_number(word) for word in distinct)
    )


def _refuse(table: Table, spoilt: list[int], mend: str) -> NoReturn:
    column = spoilt[0]
    row = int(table.words[column].argmax())
    cell = table.text(column)[row]
    place = f"{table.file}, row {table.row_numbers[row]}"
    if is_number(cell) and "e" not in cell.lower():
        advice = "Use one decimal mark throughout, and name it with --decimal."
    elif len(spoilt) > 1 and np.isnan(table.numbers[row]).all():
        advice = (
            "The row holds words in place of numbers: keep one header row, and remove this one."
        )
    else:
        advice = f"Write a plain number there, or leave the cell empty{mend}."
    raise ReportError(
        f"{place}, column '{abridged(table.name(column))}': '{abridged(cell)}' is not a number. "
        + advice
    )
